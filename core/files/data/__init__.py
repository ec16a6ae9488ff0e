"""Observations from a data file, by one rule: every row and every column is accounted for, and a file is
read only where one reading fits. Otherwise the message names the readings and the option that picks each.

`sheet` and `workbook` give rows, `table` finds the header, `readings` chooses what the columns mean, and
`counting` applies that to the whole file. `observations` is the way in.
"""
