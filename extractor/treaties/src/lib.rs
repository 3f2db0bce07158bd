//! Issue areas, clause lineage and drafting for treaties.
