"""From a page's pixels to its sheets. `pipeline` shows the stages in order.

Pictures are uint8 arrays of shape (height, width, 3) in RGB order. Points are (x, y), with
(0, 0) at the centre of the top left pixel. Points come in three kinds of unit:

- picture: pixels of the decoded picture;
- canvas: pixels of the small, roughly straightened view in which boxes are looked for;
- template: columns, on both axes, from the centre of the first red number.

A sheet's *frame* is the centres of its top row's first number and lock, and of its bottom
row's lock and first number, in that order.
"""
