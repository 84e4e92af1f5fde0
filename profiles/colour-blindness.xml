<?xml version="1.0" encoding="UTF-8"?>
<!-- Links that need no colour, and hues set apart for the commonest kind, weak green vision. -->
<profile version="1">
  <device type="any" id="any" display_width="0" display_height="0">
    <link_underline w="1" v="underlined"/>
    <contrast w="1" v="4.5"/>
    <hue_separation w="1" v="green"/>
  </device>
</profile>
