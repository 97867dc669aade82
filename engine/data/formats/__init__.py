"""The kinds of file that are not text: workbooks, arrays and recordings."""
