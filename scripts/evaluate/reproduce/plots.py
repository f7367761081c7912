"""A study as a small PNG."""

from pathlib import Path

from matplotlib.figure import Figure

from .studies import Study

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#7f7f7f")
MARKERS = "os^D"
PANEL_INCHES = (4.6, 3.3)
DOTS_PER_INCH = 90


def draw(study: Study, path: Path) -> None:
    """Bars show the standard deviation over seeds."""
    width, height = PANEL_INCHES
    page = Figure((width * len(study.panels), height), layout="constrained")
    page.suptitle(study.title, fontsize=11)
    (row,) = page.subplots(ncols=len(study.panels), squeeze=False)
    places = range(len(study.values))
    for axes, (panel, curves) in zip(row, study.panels.items(), strict=True):
        for (label, curve), colour, marker in zip(curves.items(), COLOURS, MARKERS, strict=False):
            means, spreads = [f.mean for f in curve], [f.spread or 0 for f in curve]
            axes.errorbar(
                places, means, spreads, label=label, color=colour, marker=marker, markersize=4
            )
        axes.set_xticks(places, map(str, study.values))
        axes.set(xlabel=study.setting, ylabel=f"{panel} F1")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e5e5e5")
    lines, labels = row[0].get_legend_handles_labels()
    page.legend(
        lines, labels, loc="outside lower center", ncols=len(labels), frameon=False, fontsize=8
    )
    page.savefig(path, dpi=DOTS_PER_INCH)
