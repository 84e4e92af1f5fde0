// Everything that Readfit says comes from _locales, through here.
Readfit.words = {
  say: (key, ...values) => chrome.i18n.getMessage(key, values.map(String)),

  value(characteristic, value) {
    const { say } = Readfit.words;
    if (typeof value === "number") {
      const number = value.toLocaleString(undefined, { maximumFractionDigits: 2 });
      return say(`amount_${characteristic}`, number) || number;
    }
    const key = `value_${characteristic}_${value}`.replace(/\W+/g, "_");
    const pair = value.split(" on ");
    if (characteristic === "colors") return say(key) || say("pair", ...pair);
    return say(key) || value.replace(/(^|\s)\S/g, (letter) => letter.toUpperCase());
  },

  rule({ characteristic, min, max, use }) {
    const { say, value } = Readfit.words;
    const [least, most, wanted] = [min, max, use].map((one) =>
      one === undefined ? "" : value(characteristic, one),
    );
    const range =
      least && most
        ? say("between", least, most)
        : least
          ? say("atLeast", least)
          : most && say("atMost", most);
    return say("labelled", say(characteristic), wanted || range || say("asThePageHasIt"));
  },
};
