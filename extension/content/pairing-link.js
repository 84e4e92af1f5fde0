// Runs on the companion's /connect page. The background reads the link from the sender.
void chrome.runtime.sendMessage({ type: "pairing-link" });
