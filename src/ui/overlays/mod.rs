//! What is drawn over the panes. Small things rise from the bottom, so that the table stays in sight.

mod builder;
pub(super) mod list;
pub(super) mod odds;
mod statistics;

use jiff::tz::TimeZone;
use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::Clear,
};

use super::{
    canvas::{Canvas, take_bottom, take_left, take_top},
    panes::log,
    theme::{ACCENT, FAINT, PLAIN, SELECTED},
};
use crate::{
    app::{Help, Listed, Overlay, Prompt, Search, Target},
    view::{View, plural},
};
use list::List;

/// Completions listed at once.
const COMPLETIONS: u16 = 6;

/// Whether nothing under it shows.
pub(super) fn covers(overlay: &Overlay) -> bool {
    match overlay {
        Overlay::Menu(menu) => menu.covers,
        Overlay::Asking(_) | Overlay::Prompt(_) => false,
        Overlay::Pool(_)
        | Overlay::Risk(_)
        | Overlay::Help(_)
        | Overlay::Search(_)
        | Overlay::Statistics(_) => true,
    }
}

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    overlay: &Overlay,
    view: &View,
    zone: &TimeZone,
) {
    match overlay {
        Overlay::Menu(menu) => {
            canvas.widget(if menu.covers { area } else { Rect::ZERO }, Clear);
            let (rows, editor) = (menu.listed(), menu.filter.as_ref().map(|filter| (">", filter)));
            let list = List {
                title: &menu.title,
                intro: &menu.intro,
                rows: &rows,
                cursor: Some(menu.cursor),
                editor,
                ..List::default()
            };
            list.draw(canvas, area);
        }
        Overlay::Asking(asking) => {
            let (title, label, rows) =
                (asking.title(), format!("{}:", asking.label()), asking.listed());
            let editor = Some((&*label, &asking.editor));
            List {
                title: &title,
                rows: &rows,
                cursor: Some(asking.cursor),
                editor,
                ..List::default()
            }
            .draw(canvas, area);
        }
        Overlay::Prompt(prompt) => draw_prompt(canvas, area, prompt, view),
        Overlay::Pool(pool) => builder::draw_pool(canvas, area, pool, view),
        Overlay::Risk(risk) => builder::draw_risk(canvas, area, risk, view),
        Overlay::Help(help) => draw_help(canvas, area, help, view),
        Overlay::Search(search) => draw_search(canvas, area, search, zone),
        Overlay::Statistics(counted) => {
            statistics::draw(canvas, area, counted.as_ref(), view.rules())
        }
    }
}

fn draw_prompt(canvas: &mut Canvas<'_>, area: Rect, prompt: &Prompt, view: &View) {
    let listed = |it: &crate::command::Completion| Listed {
        label: it.label.clone(),
        detail: it.detail.clone(),
        ..Listed::default()
    };
    let rows: Vec<Listed> = prompt.completions.iter().map(listed).collect();
    let odds = prompt
        .forecast(view)
        .map(|it| odds::lines(&it, area.width.saturating_sub(4).into()))
        .unwrap_or_default();
    let editor = prompt.shown(view);
    let list = List {
        title: "Command",
        rows: &rows,
        cursor: prompt.taken,
        editor: Some((":", &editor)),
        ..List::default()
    };
    List { foot: odds, most_rows: Some(COMPLETIONS), ..list }.draw(canvas, area);
}

fn draw_help(canvas: &mut Canvas<'_>, area: Rect, help: &Help, view: &View) {
    let mut inside = canvas.panel(area, "Help");
    let tabs = Help::PAGES.iter().enumerate().flat_map(|(page, name)| {
        let is_open = page == help.page && help.query.is_none();
        [
            Span::styled(format!(" {name} "), if is_open { ACCENT.patch(SELECTED) } else { PLAIN }),
            " ".into(),
        ]
    });
    canvas.line(take_top(&mut inside, 1), tabs.collect::<Line<'_>>());
    if let Some(query) = &help.query {
        let mut row = take_bottom(&mut inside, 1);
        canvas.line(take_left(&mut row, 2), Line::styled("/", ACCENT));
        canvas.editor(row, query);
    }
    list::paragraphs(canvas, &mut inside, &help.paragraphs(view), help.top);
}

fn draw_search(canvas: &mut Canvas<'_>, area: Rect, search: &Search, zone: &TimeZone) {
    let count = match search.lines.len() {
        _ if !search.is_complete => "searching…".to_owned(),
        Search::MOST => {
            format!("the latest {} lines; type more to reach further back", Search::MOST)
        }
        count => plural(count, "line", "lines"),
    };
    let mut inside = canvas.panel(area, &format!("Search the log: {count}"));
    let mut row = take_bottom(&mut inside, 1);
    let day = search
        .lines
        .get(search.cursor)
        .map(|line| zone.to_datetime(line.at).strftime("%Y-%m-%d").to_string());
    canvas.widget(row, Line::styled(day.unwrap_or_default(), FAINT).right_aligned());
    canvas.line(take_left(&mut row, 2), Line::styled("/", ACCENT));
    canvas.editor(Rect { width: row.width.saturating_sub(11), ..row }, &search.editor);
    log::draw(canvas, inside, search.lines.iter(), Some(search.cursor), zone, Target::Item);
}
