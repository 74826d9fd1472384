"""Things that characters carry, hide, hand over, steal and requisition, in any system."""
