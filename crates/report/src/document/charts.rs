//! Curves with bands, and histograms, as inline SVG.

use maud::{Markup, html};

use crate::text::{printable, short};

/// Narrow, so that its labels are still legible on a phone.
const SIZE: [f64; 2] = [420.0, 230.0];
/// Left, right, top and bottom.
const MARGINS: [f64; 4] = [46.0, 16.0, 10.0, 40.0];
/// As many as the style sheet has colours and dashes for.
const MAX_CURVES: usize = 6;
const MAX_NAMED_TICKS: usize = 4;

#[derive(Debug, Default)]
pub struct Plot {
    pub title: String,
    pub x_title: String,
    /// What the places 0, 1, 2… stand for, where x is not a number.
    pub x_names: Vec<String>,
    /// Put after each number on the y axis.
    pub y_unit: &'static str,
    pub curves: Vec<Curve>,
    /// The left and right edges, and the height, of each.
    pub bars: Vec<[f64; 3]>,
    /// A level to compare with.
    pub reference: Option<f64>,
}

#[derive(Debug)]
pub struct Curve {
    pub name: String,
    /// x, y, and the low and high ends of the band; in order of x.
    pub points: Vec<[f64; 4]>,
}

/// Maps values to one direction of the picture.
struct Scale {
    values: [f64; 2],
    places: [f64; 2],
}

impl Scale {
    fn new(values: impl Iterator<Item = f64>, places: [f64; 2]) -> Self {
        let [low, high] =
            values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
        Self { values: if low < high { [low, high] } else { [low - 1.0, low + 1.0] }, places }
    }

    fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.places);
        (10.0 * (from + (to - from) * (value - low) / (high - low))).round() / 10.0
    }

    /// Up to six round values.
    fn ticks(&self) -> Vec<(f64, String)> {
        let [low, high] = self.values;
        let power = libm::floor(libm::log10((high - low) / 5.0));
        let steps = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * libm::pow(10.0, power));
        let step = steps.into_iter().find(|step| (high - low) / step <= 5.0).unwrap_or(high - low);
        let decimals = (-libm::floor(libm::log10(step))).clamp(0.0, 9.0) as usize;
        let values = (0..=6).map(|at| ((low / step).ceil() + f64::from(at)) * step + 0.0);
        values
            .filter(|&tick| tick <= high + step / 1e6)
            .map(|tick| (tick, format!("{tick:.decimals$}")))
            .collect()
    }
}

impl Plot {
    pub(super) fn figure(&self) -> Markup {
        let ([width, height], [left, right, top, bottom]) = (SIZE, MARGINS);
        let curves = &self.curves[..self.curves.len().min(MAX_CURVES)];
        let points = || curves.iter().flat_map(|curve| &curve.points);
        let xs = points().map(|point| point[0]).chain(self.bars.iter().flat_map(|bar| [bar[0], bar[1]]));
        let ys = points()
            .flat_map(|point| [point[2], point[3]])
            .chain(self.bars.iter().flat_map(|bar| [0.0, bar[2]]));
        let (x, y) = (
            Scale::new(xs, [left, width - right]),
            Scale::new(ys.chain(self.reference), [height - bottom, top]),
        );
        let named =
            self.x_names.iter().enumerate().step_by(self.x_names.len().div_ceil(MAX_NAMED_TICKS).max(1));
        let named: Vec<_> = named
            .map(|(at, name)| (at as f64, printable(&name.chars().take(12).collect::<String>())))
            .collect();
        let outline = |corners: &mut dyn Iterator<Item = [f64; 2]>| {
            corners
                .map(|corner| format!("{},{}", x.place(corner[0]), y.place(corner[1])))
                .collect::<Vec<_>>()
                .join(" ")
        };
        html! {
            figure {
                figcaption { (printable(&self.title)) }
                svg.plot viewBox=(format!("0 0 {width} {height}")) role="img" aria-label=(printable(&self.title)) {
                    @for (value, label) in y.ticks() {
                        line.grid x1=(left) x2=(width - right) y1=(y.place(value)) y2=(y.place(value)) {}
                        text x=(left - 6.0) y=(y.place(value) + 4.0) text-anchor="end" { (label) (self.y_unit) }
                    }
                    @for (value, label) in if named.is_empty() { x.ticks() } else { named } {
                        text x=(x.place(value)) y=(height - bottom + 16.0) text-anchor="middle" { (label) }
                    }
                    text x=((left + width - right) / 2.0) y=(height - 4.0) text-anchor="middle" { (short(&self.x_title)) }
                    @for &[from, to, size] in &self.bars {
                        polygon.column points=(outline(&mut [[from, 0.0], [from, size], [to, size], [to, 0.0]].into_iter())) {}
                    }
                    @if let Some(level) = self.reference {
                        line.axis x1=(left) x2=(width - right) y1=(y.place(level)) y2=(y.place(level)) {}
                    }
                    @for (at, Curve { points, .. }) in curves.iter().enumerate() {
                        g class=(format!("curve curve-{at}")) {
                            @let upper = points.iter().map(|point| [point[0], point[3]]);
                            polygon points=(outline(&mut upper.chain(points.iter().rev().map(|point| [point[0], point[2]])))) {}
                            polyline points=(outline(&mut points.iter().map(|point| [point[0], point[1]]))) {}
                            @for point in points.iter().filter(|_| points.len() <= 30) {
                                circle cx=(x.place(point[0])) cy=(y.place(point[1])) r="2.5" {}
                            }
                        }
                    }
                }
                @if curves.iter().any(|curve| !curve.name.is_empty()) {
                    ul.legend {
                        @for (at, curve) in curves.iter().enumerate() {
                            li {
                                svg class=(format!("curve curve-{at}")) width="36" height="10" aria-hidden="true" { polyline points="0,5 36,5" {} }
                                " " (printable(&curve.name))
                            }
                        }
                        @if self.curves.len() > MAX_CURVES { li { "The table has " (self.curves.len() - MAX_CURVES) " more." } }
                    }
                }
            }
        }
    }
}
