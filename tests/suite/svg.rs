//! A frame as an SVG picture of a terminal.

use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};

const COLUMN: f32 = 8.4;
const ROW: f32 = 17.0;
const MARGIN: f32 = 10.0;
const PAPER: &str = "#1d2027";
const INK: &str = "#d8dce3";

pub fn svg(frame: &Buffer) -> String {
    let (width, height) = (
        f32::from(frame.area.width) * COLUMN + 2.0 * MARGIN,
        f32::from(frame.area.height) * ROW + 2.0 * MARGIN,
    );
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width:.0} {height:.0}\" \
         width=\"{width:.0}\" font-size=\"14\" font-family=\"DejaVu Sans Mono, Menlo, Consolas, \
         monospace\">\n<rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"{PAPER}\"/>\n"
    );
    for (row, cells) in frame.content.chunks(frame.area.width.into()).enumerate() {
        let (mut left, top) = (MARGIN, MARGIN + row as f32 * ROW);
        for run in cells.chunk_by(|a, b| a.style() == b.style()) {
            svg += &draw(run, left, top);
            left += run.len() as f32 * COLUMN;
        }
        svg.push('\n');
    }
    svg + "</svg>\n"
}

/// Cells of one style, stretched to their columns whatever font the reader has.
fn draw(run: &[Cell], left: f32, top: f32) -> String {
    let text: String = run.iter().map(Cell::symbol).collect();
    let (has, width) = (|modifier| run[0].modifier.contains(modifier), run.len() as f32 * COLUMN);
    let colour = match run[0].fg {
        Color::LightBlue => "#6cb0f5",
        Color::Green => "#8fce7c",
        Color::Red => "#f07a80",
        Color::Magenta => "#cf8fe6",
        _ if has(Modifier::DIM) => "#8a91a0",
        _ => INK,
    };
    let (back, fill) = match has(Modifier::REVERSED) {
        true => (
            format!(
                "<rect x=\"{left:.1}\" y=\"{top}\" width=\"{width:.1}\" height=\"{ROW}\" \
                 fill=\"{colour}\"/>"
            ),
            PAPER,
        ),
        false => (String::new(), colour),
    };
    if text.trim().is_empty() {
        return back;
    }
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace(' ', "\u{a0}");
    let bold = if has(Modifier::BOLD) { " font-weight=\"bold\"" } else { "" };
    format!(
        "{back}<text x=\"{left:.1}\" y=\"{}\" textLength=\"{width:.1}\" \
         fill=\"{fill}\"{bold}>{text}</text>",
        top + 13.0
    )
}
