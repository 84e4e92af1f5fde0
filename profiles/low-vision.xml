<?xml version="1.0" encoding="UTF-8"?>
<!-- Large, distinct letters with strong contrast (WCAG AAA). -->
<profile version="1">
  <device type="any" id="any" display_width="0" display_height="0">
    <font_size w="1" v="24"/>
    <font_face w="1" v="atkinson hyperlegible"/>
    <line_height w="1" v="1.5"/>
    <contrast w="1" v="7"/>
    <italics w="1" v="upright"/>
    <link_underline w="1" v="underlined"/>
  </device>
</profile>
