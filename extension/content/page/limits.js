// What every adaptation asks of a rule.
Readfit.adaptations = [];

Readfit.limits = {
  clamp: (value, rule) => Math.max(rule?.min ?? -Infinity, Math.min(rule?.max ?? Infinity, value)),
  avoids(rule, ...names) {
    if (!rule?.use || names[0] === rule.use) return false;
    return !rule.avoid || rule.avoid.some((name) => names.includes(name));
  },
  size: (traits, planned) => parseFloat(planned["font-size"] ?? traits.css["font-size"]),
  round: (value) => Math.round(value * 100) / 100,
};
