//! Charts, saved as SVG or PNG.

mod draw;
mod file;

pub(crate) use file::ChartFile;

use crate::stats::Interval;

/// A titled grid of panels. [`ChartFile::save`] writes it.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    title: String,
    panels: Vec<Panel>,
    columns: usize,
    panel_size: (u32, u32),
}

impl Chart {
    /// A chart with its panels side by side.
    pub(crate) fn new(title: impl Into<String>, panels: Vec<Panel>) -> Self {
        let columns = panels.len().max(1);
        let panel_size = if columns == 1 { (760, 420) } else { (460, 360) };
        Self { title: title.into(), panels, columns, panel_size }
    }

    /// Wraps the panels into rows of `columns`, each panel `size` pixels wide and high.
    #[cfg(feature = "sims")]
    pub(crate) fn grid(self, columns: usize, size: (u32, u32)) -> Self {
        Self { columns: columns.max(1), panel_size: size, ..self }
    }

    fn rows(&self) -> usize {
        self.panels.len().div_ceil(self.columns).max(1)
    }
}

/// One plot with its axes. Empty labels take no room.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    title: String,
    x_label: String,
    y_label: String,
    percent: bool,
    plot: Plot,
}

#[derive(Clone, Debug)]
enum Plot {
    Lines(Vec<Series>),
    #[cfg_attr(not(any(feature = "arena", feature = "sims")), expect(dead_code))]
    Bars {
        categories: Vec<String>,
        series: Vec<Series>,
    },
    #[cfg_attr(not(feature = "sims"), expect(dead_code))]
    HeatMap(HeatMap),
}

impl Panel {
    pub(crate) fn lines(title: impl Into<String>, series: Vec<Series>) -> Self {
        Self::new(title, Plot::Lines(series))
    }

    /// Grouped bars: a series has one value for each category, as from [`Series::values`].
    #[cfg(any(feature = "arena", feature = "sims"))]
    pub(crate) fn bars(
        title: impl Into<String>,
        categories: impl IntoIterator<Item = impl ToString>,
        series: Vec<Series>,
    ) -> Self {
        let categories = categories.into_iter().map(|name| name.to_string()).collect();
        Self::new(title, Plot::Bars { categories, series })
    }

    #[cfg(feature = "sims")]
    pub(crate) fn heat_map(title: impl Into<String>, map: HeatMap) -> Self {
        Self::new(title, Plot::HeatMap(map))
    }

    pub(crate) fn axes(self, x_label: &str, y_label: &str) -> Self {
        Self { x_label: x_label.to_owned(), y_label: y_label.to_owned(), ..self }
    }

    /// Labels the values, which are shares of 1, as percentages.
    pub(crate) fn percent(self) -> Self {
        Self { percent: true, ..self }
    }

    fn new(title: impl Into<String>, plot: Plot) -> Self {
        let (x_label, y_label) = Default::default();
        Self { title: title.into(), x_label, y_label, percent: false, plot }
    }
}

/// A line or a set of bars. One without a name stays out of the legend.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    intervals: Vec<Interval>,
}

impl Series {
    pub(crate) fn new(
        name: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self { name: name.into(), points: points.into_iter().collect(), intervals: Vec::new() }
    }

    /// Values at x = 0, 1, 2, ...
    #[cfg(any(feature = "arena", feature = "sims"))]
    pub(crate) fn values(name: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        Self::new(name, (0..).map(f64::from).zip(values))
    }

    /// Adds an interval for each point: a band round a line, or whiskers on bars.
    #[cfg(any(feature = "arena", feature = "sims", feature = "train"))]
    pub(crate) fn intervals(self, intervals: impl IntoIterator<Item = Interval>) -> Self {
        Self { intervals: intervals.into_iter().collect(), ..self }
    }
}

/// A matrix of shaded cells, first row on top. Cells with room for it show their value.
#[derive(Clone, Debug)]
pub(crate) struct HeatMap {
    pub(crate) rows: Vec<Vec<f64>>,
    /// The numbers on the first column and on the first row.
    pub(crate) origin: (usize, usize),
    /// The value that gets the strongest shade.
    pub(crate) full: f64,
    pub(crate) shading: Shading,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shading {
    /// From dark blue to bright yellow.
    #[cfg_attr(not(feature = "sims"), expect(dead_code))]
    Glow,
    /// From white to black.
    #[cfg_attr(not(feature = "sims"), expect(dead_code))]
    Ink,
}
