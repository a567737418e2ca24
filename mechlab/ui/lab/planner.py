from mechlab.ui.lab.tool import LabTool


class PlannerTool(LabTool):
    purpose = run_text = "Placeholder"
