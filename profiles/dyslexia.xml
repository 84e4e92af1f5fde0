<?xml version="1.0" encoding="UTF-8"?>
<!-- Room between letters, words and lines, and a warm page. No special font: none has shown a gain. -->
<profile version="1">
  <device type="any" id="any" display_width="0" display_height="0">
    <font_size w="1" v="18"/>
    <line_height w="1" v="1.5"/>
    <letter_spacing w="1" v="0.06"/>
    <word_spacing w="1" v="0.16"/>
    <line_length w="1" v="70"/>
    <alignment w="1" v="start"/>
    <italics w="1" v="upright"/>
    <capitals w="1" v="as-written"/>
    <colors w="1" v="#1a1a1a on #fbf0d9"/>
  </device>
</profile>
