<?xml version="1.0" encoding="UTF-8"?>
<!-- A dark page, with text short of pure white. -->
<profile version="1">
  <device type="any" id="any" display_width="0" display_height="0">
    <colors w="1" v="#d8d8d8 on #1e1e1e"/>
  </device>
</profile>
