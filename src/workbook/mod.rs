//! A scenario as a workbook.
