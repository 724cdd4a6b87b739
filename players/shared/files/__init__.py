"""Bytes in and out: text, workbooks and downloads. Plain Python."""
