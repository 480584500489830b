"""Checks on how a figure looks."""

from itertools import combinations

from matplotlib.text import Text


def lettering_faults(figure):
    """Text that runs off the figure, or over other text."""
    figure.canvas.draw()
    ticks = [t for ax in figure.axes for t in (*ax.xaxis.majorTicks, *ax.yaxis.majorTicks)]
    unused = {label for tick in ticks for label in (tick.label1, tick.label2)}
    boxes = [
        (text.get_text(), text.get_window_extent().padded(-1.5))
        for text in figure.findobj(Text)
        if text.get_visible() and text.get_text().strip() and text not in unused
    ]
    cut = [text for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4]
    return cut + [(a, b) for (a, one), (b, two) in combinations(boxes, 2) if one.overlaps(two)]
