<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mechlab+json">
    <comment>MechLab design</comment>
    <sub-class-of type="application/json"/>
    <icon name="mechlab"/>
    <glob pattern="*.mech.json" weight="60"/>
  </mime-type>
</mime-info>
