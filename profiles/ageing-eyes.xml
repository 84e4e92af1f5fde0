<?xml version="1.0" encoding="UTF-8"?>
<!-- Somewhat larger text, and no pale grey. -->
<profile version="1">
  <device type="any" id="any" display_width="0" display_height="0">
    <font_size w="1" v="18"/>
    <line_height w="1" v="1.5"/>
    <contrast w="1" v="7"/>
  </device>
</profile>
