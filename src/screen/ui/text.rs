//! Measures, cuts, wraps and arranges text.
//!
//! Invariant: a width is the cells that ratatui's buffer gives the text, grapheme by grapheme, and
//! whatever is cut short ends in an ellipsis. ratatui's own `Line::width` measures whole strings,
//! which differs for half-width kana and for ligatures, so use [`line_width`].

use std::{borrow::Cow, iter};

use ratatui::{
    buffer::CellWidth,
    style::Style,
    text::{Line, Span, StyledGrapheme, Text},
    widgets::{Paragraph, Wrap},
};
use unicode_segmentation::UnicodeSegmentation;

use super::{canvas::cells, theme::FAINT};

pub(super) type Lines = Vec<Line<'static>>;

pub(super) fn width(text: &str) -> usize {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.len();
    }
    if text.chars().all(is_narrow) {
        return text.chars().count();
    }
    let drawn = text.graphemes(true).filter(|grapheme| !grapheme.contains(char::is_control));
    drawn.map(|grapheme| usize::from(grapheme.cell_width())).sum()
}

/// Common characters that take one cell whichever of them stand around, which is slow to look up.
pub(super) fn is_narrow(c: char) -> bool {
    matches!(c, ' '..='~' | '®'..='ɏ' | 'Ά'..='ҁ' | 'Ḁ'..='ỿ' | '‐'..='‧' | '←'..='↓' | '─'..='◯' | '✓')
}

pub(super) fn line_width(line: &Line<'_>) -> usize {
    line.spans.iter().map(|span| width(&span.content)).sum()
}

pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a str>) -> usize {
    texts.into_iter().map(width).max().unwrap_or(0)
}

pub(super) fn styled(text: impl ToString, style: Style) -> Span<'static> {
    Span::styled(text.to_string(), style)
}

/// Points to spend, as a number once there are too many to see at a glance.
pub(super) fn pips(points: u32) -> String {
    match points {
        0 => "0".to_owned(),
        1..=5 => "●".repeat(points as usize),
        _ => format!("●×{points}"),
    }
}

/// A line no wider than `width`.
pub(super) fn clip(line: Line<'_>, width: usize) -> Line<'_> {
    if fits(&line, width) {
        return line;
    }
    let graphemes = || line.styled_graphemes(Style::new());
    let count = fitting(graphemes(), width.saturating_sub(1));
    let mut kept: Vec<_> = graphemes().take(count).collect();
    let style = kept.last().map(|last| last.style).unwrap_or_default();
    kept.extend((width > 0).then(|| StyledGrapheme::new("…", style)));
    Line { alignment: line.alignment, ..gathered(&kept) }
}

/// The same, where the first span is a name that gives way to the die after it.
pub(super) fn clip_first(mut line: Line<'_>, room: usize) -> Line<'_> {
    let over = line_width(&line).saturating_sub(room);
    if let Some(first) = line.spans.first_mut().filter(|_| over > 0) {
        let kept = width(&first.content).saturating_sub(over).max(room / 3);
        first.content = clip(Line::raw(&*first.content), kept).to_string().into();
    }
    clip(line, room)
}

/// A line cut or padded to exactly `width`.
pub(super) fn column(line: Line<'_>, width: usize) -> Line<'_> {
    let mut line = clip(line, width);
    line.push_span(" ".repeat(width.saturating_sub(line_width(&line))));
    line
}

/// Plain text cut or padded to exactly `width`.
pub(super) fn fit(text: &str, width: usize) -> String {
    column(Line::raw(text), width).to_string()
}

/// A name cut in the middle if it is too wide, as those of one family or mob differ at the end.
pub(super) fn abridged(name: &str, room: usize) -> Cow<'_, str> {
    if width(name) <= room {
        return name.into();
    }
    let tails = name.rmatch_indices(' ').map(|(at, _)| &name[at + 1..]);
    let tail = tails.take_while(|tail| width(tail) <= room * 2 / 5).last().unwrap_or_default();
    format!("{}{tail}", clip(Line::raw(name), room - width(tail))).into()
}

/// Breaks between words, and inside one only if it is wider than a line.
pub(super) fn wrap(line: Line<'_>, width: usize) -> Vec<Line<'_>> {
    if fits(&line, width) {
        return vec![line];
    }
    let graphemes: Vec<_> = line.styled_graphemes(Style::new()).collect();
    let is_space = |grapheme: &StyledGrapheme<'_>| grapheme.symbol == " ";
    let (mut rest, mut lines) = (&graphemes[..], Vec::new());
    while !rest.is_empty() {
        let most = fitting(rest.iter().cloned(), width).max(1);
        let word_end =
            |&end: &usize| !is_space(&rest[end - 1]) && rest.get(end).is_none_or(is_space);
        let end = (1..=most).rfind(word_end).unwrap_or(most);
        lines.push(Line { alignment: line.alignment, ..gathered(&rest[..end]) });
        rest = &rest[end + rest[end..].iter().take_while(|it| is_space(it)).count()..];
    }
    lines
}

/// The first `count` graphemes.
pub(super) fn start_of(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    text.grapheme_indices(true).nth(count).map_or(text, |(end, _)| &text[..end])
}

/// A paragraph, and the rows that it needs.
pub(super) fn wrapped(text: Text<'_>, width: u16) -> (Paragraph<'_>, u16) {
    let paragraph = Paragraph::new(text).wrap(Wrap { trim: false });
    let height = cells(paragraph.line_count(width));
    (paragraph, height)
}

/// Pieces side by side with `gap` between. Only a piece that is wider than a line is split.
pub(super) fn flow<'a>(
    pieces: impl IntoIterator<Item = Line<'a>>,
    gap: &'static str,
    room: usize,
) -> Vec<Line<'a>> {
    let (mut lines, mut used) = (Vec::<Line<'a>>::new(), 0);
    for piece in pieces {
        used += width(gap) + line_width(&piece);
        match lines.last_mut() {
            Some(line) if used <= room => {
                line.extend(iter::once(Span::styled(gap, FAINT)).chain(spans(piece)));
            }
            _ => {
                lines.extend(wrap(spans(piece).collect(), room));
                used = lines.last().map_or(0, line_width);
            }
        }
    }
    lines
}

/// The column and row of each of these pieces, laid side by side with `gap` between.
pub(super) fn places(
    widths: impl IntoIterator<Item = usize>,
    gap: usize,
    room: usize,
) -> Vec<(usize, usize)> {
    let (mut x, mut y) = (0, 0);
    let place = |width: usize| {
        if x > 0 && x + width > room {
            (x, y) = (0, y + 1);
        }
        let at = (x, y);
        x += width + gap;
        at
    };
    widths.into_iter().map(place).collect()
}

/// A list that starts with `label`, or nothing if the list is empty.
pub(super) fn labelled(label: Span<'static>, mut items: Lines, width: usize) -> Lines {
    if let Some(first) = items.first_mut() {
        first.spans.insert(0, label);
    }
    flow(items, " · ", width)
}

/// Pieces on one line with `gap` between.
pub(super) fn join<'a>(pieces: impl IntoIterator<Item = Line<'a>>, gap: &'static str) -> Line<'a> {
    let gap = || Some(Span::styled(gap, FAINT)).filter(|_| !gap.is_empty());
    let all = pieces.into_iter().flat_map(|piece| gap().into_iter().chain(spans(piece)));
    all.skip(gap().iter().len()).collect()
}

/// Puts `label` before the first line, and as much space before the others.
pub(super) fn hang(label: impl Into<Line<'static>>, lines: Lines) -> Lines {
    let label = label.into();
    let blank = Line::from(" ".repeat(line_width(&label)));
    let margins = iter::once(label).chain(iter::repeat(blank));
    margins.zip(lines).map(|(margin, line)| join([margin, line], "")).collect()
}

/// No more than `height` lines.
pub(super) fn first_lines(mut lines: Lines, width: usize, height: usize) -> Lines {
    if lines.len() > height {
        lines.truncate(height);
        if let Some(mut last) = lines.pop() {
            last.push_span(Span::styled(" …", FAINT));
            lines.push(clip(last, width));
        }
    }
    lines
}

/// Blocks side by side, each centred in a column of `width`.
pub(super) fn beside(blocks: &[Lines], width: usize) -> Lines {
    let row = |row| {
        let columns = blocks.iter().map(|block| {
            let line = block.get(row).cloned().unwrap_or_default();
            let margin = " ".repeat(width.saturating_sub(line_width(&line)) / 2);
            column(join([margin.into(), line], ""), width)
        });
        join(columns, "")
    };
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect()
}

pub(super) fn centred(lines: Lines) -> Lines {
    lines.into_iter().map(Line::centered).collect()
}

/// Blank lines above and below, to make `height` in all.
pub(super) fn middle(lines: Lines, height: usize) -> Lines {
    let above = iter::repeat_n(Line::default(), height.saturating_sub(lines.len()) / 2);
    above.chain(lines).chain(iter::repeat(Line::default())).take(height).collect()
}

/// The blocks that hold anything, one above another with `gap` blank lines between.
pub(super) fn spaced(blocks: impl IntoIterator<Item = Lines>, gap: usize) -> Lines {
    let blocks = blocks.into_iter().filter(|block| !block.is_empty());
    blocks.flat_map(|block| iter::repeat_n(Line::default(), gap).chain(block)).skip(gap).collect()
}

/// Reads no further than `width`, however long the line.
fn fits(line: &Line<'_>, width: usize) -> bool {
    // Nothing takes more cells than it has bytes.
    line.spans.iter().map(|span| span.content.len()).sum::<usize>() <= width
        || (line.spans.iter().flat_map(|span| span.content.chars()))
            .enumerate()
            .all(|(place, c)| place < width && is_narrow(c))
        || ends(line.styled_graphemes(Style::new())).all(|end| end <= width)
}

/// How many of the graphemes fit.
fn fitting<'a>(graphemes: impl Iterator<Item = StyledGrapheme<'a>>, width: usize) -> usize {
    ends(graphemes).take_while(|&end| end <= width).count()
}

/// The column after each grapheme.
fn ends<'a>(graphemes: impl Iterator<Item = StyledGrapheme<'a>>) -> impl Iterator<Item = usize> {
    graphemes.scan(0, |end, grapheme| {
        *end += usize::from(grapheme.symbol.cell_width());
        Some(*end)
    })
}

fn gathered(graphemes: &[StyledGrapheme<'_>]) -> Line<'static> {
    let runs = graphemes.chunk_by(|a, b| a.style == b.style);
    runs.map(|run| Span::styled(run.iter().map(|it| it.symbol).collect::<String>(), run[0].style))
        .collect()
}

/// A line's spans, which take its style with them.
fn spans(line: Line<'_>) -> impl Iterator<Item = Span<'_>> {
    let style = line.style;
    line.spans.into_iter().map(move |span| Span::styled(span.content, style.patch(span.style)))
}

#[cfg(test)]
mod tests {
    use ratatui::{buffer::Buffer, layout::Rect};

    use super::*;
    use crate::screen::ui::theme::STRONG;

    const SAMPLES: [&str; 8] = [
        "plain words, and\ta tab",
        "किताब क्षत्रिय हिन्दी",
        "ｶﾞﾝﾀﾞﾑ ﾊﾟｲﾛｯﾄ",
        "🇯🇵🇧🇷 🇮🇳",
        "👨‍👩‍👧 ❤️ 👍🏽",
        "سلام لا",
        "宁静号 e\u{301}",
        "\u{301}alone",
    ];

    fn drawn_width(line: &Line<'_>) -> usize {
        Buffer::empty(Rect::new(0, 0, 99, 1)).set_line(0, 0, line, 99).0.into()
    }

    fn words(lines: Vec<Line<'_>>) -> Vec<String> {
        lines.iter().map(Line::to_string).collect()
    }

    #[test]
    fn a_width_is_what_the_buffer_uses() {
        for text in SAMPLES {
            assert_eq!(width(text), drawn_width(&text.into()), "{text}");
        }
    }

    #[test]
    fn so_it_is_for_each_character_that_is_taken_to_be_narrow() {
        for c in ('\0'..='\u{FFFF}').filter(|&c| is_narrow(c)) {
            assert_eq!(drawn_width(&format!("a{c}{c}").into()), 3, "{c:?}");
        }
    }

    #[test]
    fn nothing_overruns_its_room_in_any_script() {
        for (text, room) in SAMPLES.into_iter().flat_map(|it| (0..25).map(move |room| (it, room))) {
            assert_eq!(drawn_width(&fit(text, room).into()), room, "{text}");
            assert!(drawn_width(&abridged(text, room).into()) <= room, "{text} in {room}");
        }
    }

    #[test]
    fn wrapping_loses_nothing_and_splits_no_grapheme() {
        let letters = |text: &str| -> Vec<String> {
            text.graphemes(true).filter(|it| !it.trim().is_empty()).map(Into::into).collect()
        };
        for (text, room) in SAMPLES.into_iter().flat_map(|it| (4..25).map(move |room| (it, room))) {
            let lines = wrap(text.into(), room);
            assert!(lines.iter().all(|line| drawn_width(line) <= room), "{text} in {room}");
            assert_eq!(letters(&words(lines).join("\n")), letters(text));
        }
    }

    #[test]
    fn wrapping_breaks_between_words_and_keeps_styles() {
        let line = Line::from(vec![Span::raw("a long  "), styled("way home", STRONG)]);
        let expected = [Line::raw("a long"), styled("way home", STRONG).into()];
        assert_eq!(wrap(line, 8), expected);
        assert_eq!(words(wrap("  unbreakable".into(), 6)), ["  unbr", "eakabl", "e"]);
    }

    #[test]
    fn a_flow_splits_only_a_piece_that_is_wider_than_a_line() {
        let pieces = ["Fly d8", "Fix d6", "Shoot d10", "Knows every back road d6"].map(Line::raw);
        let expected = ["Fly d8, Fix d6", "Shoot d10", "Knows every back", "road d6"];
        assert_eq!(words(flow(pieces, ", ", 16)), expected);
    }

    #[test]
    fn an_abridged_name_keeps_its_end() {
        assert_eq!(abridged("Alliance Patrol Trooper 12", 14), "Alliance Pa…12");
    }
}
