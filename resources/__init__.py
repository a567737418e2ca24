"""The catalog, example mechs, icon and JSON Schema that ship with MechLab."""
