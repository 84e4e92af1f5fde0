// Font weight. Bold stays bolder than the text around it.
Readfit.adaptations.push({
  names: ["font_weight"],
  reads: ["font-weight", "font-family"],
  pins: ["font-weight"],

  style({ kind, css, iconBeside }, { rules: { font_weight: rule } }) {
    // An icon font may keep different icons at each weight.
    if (kind === "icon" || kind === "formula") return undefined;
    const weight = Number(css["font-weight"]);
    let wanted = Readfit.limits.clamp(weight, rule);
    const bold = Math.min((rule?.min ?? 0) + 200, rule?.max ?? 900);
    if (weight >= 600) wanted = Math.max(wanted, bold);
    if (wanted === weight) return undefined;
    const beside = iconBeside && { "&::before,&::after font-weight": `${weight}` };
    return { "font-weight": `${wanted}`, ...beside };
  },

  values: ({ css }) => ({ font_weight: Number(css["font-weight"]) }),
});
