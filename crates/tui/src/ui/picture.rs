//! A picture in the cells of a terminal, two pixels to a cell.

use image::imageops::FilterType;
use image::{DynamicImage, Rgba, RgbaImage};
use ratatui::style::{Color, Stylize};
use ratatui::text::Span;
use resvg::{tiny_skia, usvg};

use super::Lines;

/// The longer side of what is kept, in pixels.
const SIZE: u32 = 256;
/// From light to dark.
const RAMP: [char; 8] = ['.', ':', '-', '=', '+', '*', '#', '@'];

pub struct Picture(DynamicImage);

impl Picture {
    /// PNG, JPEG, GIF, WebP or SVG.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let whole = image::load_from_memory(bytes).ok().or_else(|| drawn(bytes))?;
        Some(Self(if whole.width().max(whole.height()) > SIZE { whole.thumbnail(SIZE, SIZE) } else { whole }))
    }

    /// Without colours it is shaded with characters.
    pub(super) fn lines(&self, width: u16, height: u16, has_colours: bool) -> Lines {
        let pixels = self.0.resize(width.into(), 2 * u32::from(height), FilterType::Triangle).into_rgba8();
        let at = |x, y| {
            pixels.get_pixel_checked(x, y).filter(|Rgba([.., alpha])| *alpha >= 128).map(|pixel| pixel.0)
        };
        let colour = |[red, green, blue, _]: [u8; 4]| Color::Rgb(red, green, blue);
        let cell = |x, y| match (at(x, 2 * y), at(x, 2 * y + 1)) {
            (None, None) => Span::raw(" "),
            (Some(seen), _) | (_, Some(seen)) if !has_colours => {
                let darkness = 765 - seen[..3].iter().map(|&part| usize::from(part)).sum::<usize>();
                Span::raw(RAMP[darkness * RAMP.len() / 766].to_string())
            }
            (Some(upper), lower) => "▀".fg(colour(upper)).bg(lower.map_or(Color::Reset, colour)),
            (None, Some(lower)) => "▄".fg(colour(lower)),
        };
        (0..pixels.height().div_ceil(2)).map(|y| (0..pixels.width()).map(|x| cell(x, y)).collect()).collect()
    }
}

fn drawn(svg: &[u8]) -> Option<DynamicImage> {
    // As a nested one, it cannot have other files read.
    let tree = usvg::Tree::from_data_nested(svg, &Default::default(), &Default::default()).ok()?;
    let scale = SIZE as f32 / tree.size().width().max(tree.size().height());
    let size = tree.size().to_int_size().scale_by(scale)?;
    let mut canvas = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut canvas.as_mut());
    RgbaImage::from_raw(size.width(), size.height(), canvas.take()).map(DynamicImage::from)
}
