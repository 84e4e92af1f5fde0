"""How cost grows with a page's size, and what a page that never stops changing pays."""

from scripts.benchmarks.pages.stage import (
    TYPOGRAPHY,
    Browser,
    Stage,
    browser_with,
    load,
    table,
    wait_until_quiet,
)

SIZES = [5_000, 30_000, 120_000]
SECTION = (  # ten elements
    "<section><h2>Part {0}</h2><p>Words to read, <a href=#{0}>a link</a>, <em>stress</em> and "
    "<code>code {0}</code>.</p><ul><li>One item</li><li>Another, <b>bold</b></li></ul></section>"
)
HEAD = "<!doctype html><title>Scale</title><style>body { font: 14px/1.4 sans-serif }</style>"

# Adds 100,000 nodes, 200 a frame, and removes each batch five frames later.
CHURN = """async () => {
    const feed = document.querySelector("main"), frames = 500, start = performance.now();
    for (let frame = 0; frame < frames; frame++) {
        const batch = document.createElement("div");
        batch.innerHTML = `<p>Row ${frame} <b>new</b></p>`.repeat(50);
        feed.append(batch);
        if (feed.childElementCount > 5) feed.firstElementChild.remove();
        await new Promise(requestAnimationFrame);
    }
    feed.replaceChildren();
    return 1000 * frames / (performance.now() - start);
}"""
FIREFOX_MEMORY = """async () => {
    const reports = Cc["@mozilla.org/memory-reporter-manager;1"]
        .getService(Ci.nsIMemoryReporterManager);
    const pid = gBrowser.selectedBrowser.browsingContext.currentWindowGlobal.osPid;
    let bytes = 0;
    await new Promise((done) => reports.getReportsExtended((process, path, kind, units, amount) => {
        if (process.includes(`pid ${pid}`) && path === "heap-allocated") bytes = amount;
    }, null, done, null, false, true, ""));
    return bytes;
}"""


def memory(browser: Browser) -> float:
    """The page's heap in MB, after collecting garbage."""
    wait_until_quiet()
    if browser.name == "firefox":
        return float(browser.chrome(FIREFOX_MEMORY)) / 1e6
    session = browser.context.new_cdp_session(browser.page)
    for _ in range(2):
        session.send("HeapProfiler.collectGarbage")
    usage = session.send("Runtime.getHeapUsage")
    return float(usage["usedSize"] + usage["embedderHeapUsedSize"]) / 1e6


def run(stage: Stage, name: str) -> str:
    rows: list[list[object]] = []
    urls = [
        stage.made(f"scale{size}", HEAD + "".join(map(SECTION.format, range(size // 10))))
        for size in SIZES
    ]
    feed = stage.made("feed", f"{HEAD}<h1>Feed</h1><main></main>")
    for contender, title in (("none", "No extension"), ("readfit", "Readfit, typography")):
        with browser_with(contender, name, stage) as browser:
            if contender == "readfit":
                browser.set_policy(TYPOGRAPHY)
            load(browser, stage, feed)
            rate = browser.js(CHURN)
            first = memory(browser)
            browser.js(CHURN)
            heap = f"{first:.1f}, {memory(browser):.1f}"
            each = [1e6 * load(browser, stage, url) / n for url, n in zip(urls, SIZES, strict=True)]
            rows.append([title, *(f"{one:.0f}" for one in each), f"{rate:.0f}", heap])
    header = [name.title(), *(f"µs an element, {size:,}" for size in SIZES)]
    return table([*header, "Frames a second in churn", "MB after one churn, two"], rows)
