// Shows a preference in the sample while it is being edited. The companion works out the look.
const sheet = /** @type {HTMLLinkElement} */ (document.getElementById("sample-style"));
const saved = sheet.href;

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (
  document.querySelectorAll(".editor")
)) {
  form.addEventListener("input", () => {
    const address = new URL(saved);
    new FormData(form).forEach((value, name) => address.searchParams.set(name, String(value)));
    sheet.href = address.href;
    form.querySelector(".preview")?.removeAttribute("hidden");
  });
}
