// The table of characteristics, for the background and the extension's pages.
Readfit.characteristics = async () =>
  (await fetch(chrome.runtime.getURL("shared/characteristics.json"))).json();
