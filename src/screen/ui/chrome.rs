//! What surrounds the panes: the heading, banners, the message and the footer.

use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
    widgets::Clear,
};

use super::{
    canvas::{Canvas, take_bottom, take_top},
    hints,
    text::{line_width, width, wrapped},
    theme::{ACCENT, BAD, FAINT, GOOD, SELECTED, STRONG},
};
use crate::{
    campaign::view::View,
    screen::app::{self, App, Banner, Hint, Message},
};

/// Rows that a banner or a message may take.
const MOST_ROWS: u16 = 3;

/// Gives the room that is left for the panes.
pub(super) fn draw_above(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    app: &App,
    is_rolling: bool,
) -> Rect {
    header(canvas, take_top(&mut area, 1).inner(Margin::new(1, 0)), app);
    take_bottom(&mut area, 1);
    let trouble = app.banner.as_ref().map(|banner| match banner {
        Banner::NotSaved { cause, .. } => {
            format!("NOT SAVED: {cause}. W tries again, or saves elsewhere.")
        }
        Banner::Invalid(cause) => {
            format!("{cause}. Play is saved in the journal; W mends the file.")
        }
        Banner::OtherCopy => {
            "campaign.ron is from another copy. Play is saved in the journal; W picks one.".into()
        }
        Banner::ConflictCopy(message) => format!("{message}."),
    });
    let advice = app.advice().map(|advice| format!("Tour: {advice} (Ctrl-T ends it)"));
    for (text, style) in [(trouble, BAD), (advice, ACCENT)] {
        let Some((paragraph, height)) =
            text.map(|text| wrapped(text.into(), area.width.saturating_sub(2)))
        else {
            continue;
        };
        let rows = take_top(&mut area, height.min(MOST_ROWS));
        canvas.widget(rows.inner(Margin::new(1, 0)), paragraph);
        canvas.style(rows, style.patch(SELECTED));
    }
    // It has its row for as long as the seats are open, so that a player's tap moves nothing.
    if let Some((notice, is_pressing)) = app::seats_notice(&app.view) {
        let row = take_top(&mut area, 1).inner(Margin::new(1, 0));
        canvas.line(row, Line::styled(notice, if is_pressing { ACCENT } else { FAINT }));
    }
    if let Some(notice) = app::prep_notice(&app.view).filter(|_| !is_rolling) {
        canvas.line(take_top(&mut area, 1).inner(Margin::new(1, 0)), Line::styled(notice, ACCENT));
    }
    // So that nothing moves, a message of one row goes in the bottom border, and any goes over
    // the roll screen's odds.
    let rows = app.message.as_ref().map_or(0, |it| message_rows(it, area.width).1);
    take_bottom(&mut area, if rows > 1 && !is_rolling { rows } else { 0 });
    area
}

/// At the right of the panes' bottom border.
pub(super) fn draw_row_hints(canvas: &mut Canvas<'_>, mut panes: Rect, hints: &[Hint]) {
    let (border, width) = (take_bottom(&mut panes, 1), hints::width(hints) + 2);
    if !hints.is_empty() && width + 4 <= border.width {
        let corner = Rect { x: border.right() - width - 2, width, ..border };
        canvas.widget(corner, Clear);
        hints::draw(canvas, corner.inner(Margin::new(1, 0)), hints);
    }
}

/// The message, and as many hints as fit beside those that are `always` there.
pub(super) fn draw_below(
    canvas: &mut Canvas<'_>,
    area: Rect,
    [hints, always]: [Vec<Hint>; 2],
    message: Option<&Message>,
) {
    let footer = take_bottom(&mut { area }, 1).inner(Margin::new(1, 0));
    let width = hints::width(&always).min(footer.width);
    hints::draw(canvas, Rect { x: footer.right() - width, width, ..footer }, &always);
    hints::draw(canvas, Rect { width: footer.width.saturating_sub(width + 2), ..footer }, &hints);
    draw_message(canvas, area, message);
}

fn draw_message(canvas: &mut Canvas<'_>, mut area: Rect, message: Option<&Message>) {
    let Some((line, height)) = message.map(|it| message_rows(it, area.width)) else { return };
    take_bottom(&mut area, 1);
    let rows = take_bottom(&mut area, height).inner(Margin::new(1, 0));
    canvas.widget(rows, Clear);
    if height > 1 { canvas.paragraph(&mut { rows }, line) } else { canvas.line(rows, line) }
}

fn header(canvas: &mut Canvas<'_>, area: Rect, app: &App) {
    let flags = [
        waiting(&app.view, usize::from(area.width) / 2).map(|it| Span::styled(it + " ", ACCENT)),
        app.view.story.on_screen.map(|_| Span::styled(" HANDOUT UP ", ACCENT.patch(SELECTED))),
        app.view.safety.paused.then(|| Span::styled(" PAUSED ", ACCENT.patch(SELECTED))),
        app.view.is_public().then(|| Span::styled(" SHARED, until P ", GOOD.patch(SELECTED))),
        Some(match app.banner {
            Some(Banner::NotSaved { .. }) => Span::styled(" NOT SAVED", BAD),
            _ => Span::styled(" saved", FAINT),
        }),
    ];
    let flags: Line<'_> = flags.into_iter().flatten().collect();
    // The campaign's title gives way first, as the GM knows it best.
    let headings = app.view.headings();
    let room = usize::from(area.width).saturating_sub(line_width(&flags) + 1);
    let mut shorter =
        (0..headings.len()).map(|from| Line::styled(headings[from..].join(" · "), STRONG));
    let fitting =
        shorter.clone().find(|line| line_width(line) <= room).or_else(|| shorter.next_back());
    canvas.row(area, fitting.unwrap_or_default(), flags);
}

/// Who has waited longest in another scene, in the fullest words that fit.
fn waiting(view: &View, room: usize) -> Option<String> {
    let (scene, others) = view.story.waiting.split_first()?;
    let party = view.party_in(scene.id);
    let minutes = if view.is_public() {
        String::new()
    } else {
        format!(" {} min", view.minutes_waited(scene))
    };
    let more = if others.is_empty() { String::new() } else { format!(" +{}", others.len()) };
    let (who, verb) = (party.join(", "), if party.len() == 1 { "waits" } else { "wait" });
    let named = [
        format!("{who} {verb}{minutes} in {}{more}", scene.title),
        format!("{who} {verb}{minutes}{more}"),
    ];
    let mut all = named
        .into_iter()
        .filter(|_| !party.is_empty())
        .chain([format!("{} waits{minutes}{more}", scene.title)]);
    all.find(|it| width(it) <= room).or_else(|| Some(format!("waiting{minutes}{more}")))
}

/// A reason is given whole; what was done is in the log as well, so a row is enough.
fn message_rows(message: &Message, width: u16) -> (Line<'static>, u16) {
    let whole = |line: Line<'static>| {
        (line.clone(), wrapped(line.into(), width.saturating_sub(2)).1.min(MOST_ROWS))
    };
    match message {
        Message::Done(text) => (Line::from(Span::styled(format!(" {text} "), GOOD)), 1),
        Message::Reminder(text) => whole(Line::from(Span::styled(format!(" {text} "), ACCENT))),
        Message::Refused(text) => {
            whole(Line::from(Span::styled(format!(" ! {} ", text.replace('\n', " ")), BAD)))
        }
    }
}
