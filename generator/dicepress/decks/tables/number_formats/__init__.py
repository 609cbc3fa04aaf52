"""Values as a workbook shows them: 007, 50%, +2 and 1/2 are stored as 7, 0.5, 2 and 0.5.

The codes are those of ECMA-376, part 1, 18.8.30 and 18.8.31.
"""
