//! Help: the keys, the rules, the house rules and the commands, all searchable.

use crossterm::event::{KeyCode, KeyEvent};

use super::{
    Editor, Hint, Paragraph,
    deed::Deed,
    input::{arrows, moved, moved_while_typing, numbered, plain},
    keys,
};
use crate::{
    command::{self, Form},
    rules::{Action, HouseRule, RuleSet, fold},
    view::View,
};

#[derive(Clone, Default)]
pub struct Help {
    /// A place in [`Self::PAGES`].
    pub page: usize,
    /// The first paragraph in sight.
    pub top: usize,
    /// A search covers every page.
    pub query: Option<Editor>,
}

impl Help {
    pub const PAGES: [&str; 4] = ["Keys", "Rules", "House rules", "Commands"];
    pub(super) const HOUSE_RULES: usize = 2;

    pub fn paragraphs(&self, view: &View) -> Vec<Paragraph> {
        let Some(query) =
            self.query.as_ref().map(|it| fold(it.text())).filter(|it| !it.trim().is_empty())
        else {
            return page(self.page, view);
        };
        let fits = |text: &str| query.split_whitespace().all(|word| fold(text).contains(word));
        let (mut found, mut heading, mut is_shown) = (Vec::new(), String::new(), false);
        for paragraph in
            [1, Self::HOUSE_RULES, 0, 3].into_iter().flat_map(|place| page(place, view))
        {
            let text = match &paragraph {
                Paragraph::Heading(text) => {
                    (heading, is_shown) = (text.clone(), false);
                    continue;
                }
                Paragraph::Text(text) => format!("{heading} {text}"),
                Paragraph::Entry(term, text) => format!("{term} {text}"),
            };
            if fits(&text) {
                found.extend(
                    (!std::mem::replace(&mut is_shown, true))
                        .then(|| Paragraph::Heading(heading.clone())),
                );
                found.push(paragraph);
            }
        }
        if found.is_empty() {
            vec![Paragraph::Text("Nothing in help has those words.".into())]
        } else {
            found
        }
    }

    pub(super) fn key(&mut self, key: KeyEvent, view: &View) -> Deed {
        let (length, pages) = (self.paragraphs(view).len(), Self::PAGES.len());
        let rule = numbered(key).and_then(|place| HouseRule::of(view.rules()).get(place));
        match (&mut self.query, plain(key)) {
            (Some(_), KeyCode::Esc) => (self.query, self.top) = (None, 0),
            (None, KeyCode::Esc | KeyCode::Char('q' | '?')) => return Deed::Close,
            (_, KeyCode::Tab) | (None, KeyCode::Right) => {
                *self = Self { page: (self.page + 1) % pages, ..Self::default() }
            }
            (_, KeyCode::BackTab) | (None, KeyCode::Left) => {
                *self = Self { page: (self.page + pages - 1) % pages, ..Self::default() };
            }
            (Some(query), _) => {
                self.top = if query.key(key) {
                    0
                } else {
                    moved_while_typing(self.top, length, key).unwrap_or(self.top)
                };
            }
            (None, KeyCode::Char('/')) => self.query = Some(Editor::default()),
            (None, _) if self.page == Self::HOUSE_RULES && rule.is_some() => {
                return rule
                    .map(|&rule| Deed::act(Action::HouseRule(rule, !view.house.contains(&rule))))
                    .into();
            }
            (None, _) => self.top = moved(self.top, length, arrows(key)).unwrap_or(self.top),
        }
        Deed::Nothing
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<Deed, String> {
        self.top = 0;
        self.query.get_or_insert_default().insert(text, false).map(|()| Deed::Nothing)
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        let change = (self.page == Self::HOUSE_RULES && self.query.is_none())
            .then_some(("1-9", "change a rule"));
        let search = self.query.is_none().then_some(("/", "search"));
        Hint::all(change.into_iter().chain([("Tab", "next page"), ("↑↓", "scroll")]).chain(search))
    }
}

fn page(page: usize, view: &View) -> Vec<Paragraph> {
    let mut paragraphs = Vec::new();
    match page {
        0 => {
            let mut groups = keys::reference(view.rules());
            // The open roll lists its own keys, so they are the least looked up.
            groups[..4].rotate_left(1);
            for (title, hints) in groups {
                paragraphs.push(Paragraph::Heading(title.to_owned()));
                paragraphs.extend(hints.into_iter().map(|it| Paragraph::Entry(it.key, it.label)));
            }
        }
        1 => paragraphs.extend(
            rules_text(view.rules()).into_iter().flat_map(str::lines).filter_map(paragraph),
        ),
        Help::HOUSE_RULES => {
            paragraphs.push(Paragraph::Heading("House rules of this campaign".to_owned()));
            paragraphs.extend((1..).zip(HouseRule::of(view.rules())).map(|(number, rule)| {
                let on = view.house.contains(rule);
                let other = format!("{} {}", if on { "usually" } else { "or" }, rule.value(!on));
                Paragraph::Entry(
                    format!("{number} {}: {}", rule.name(), rule.value(on)),
                    format!("{} ({other})", rule.help()),
                )
            }));
        }
        _ => {
            let mut group = None;
            for command in command::available(view) {
                if group.replace(command.group) != Some(command.group) {
                    paragraphs.push(Paragraph::Heading(command.group.title().to_owned()));
                }
                paragraphs
                    .push(Paragraph::Entry(Form::of(command).usage(), command.help.to_owned()));
            }
        }
    }
    paragraphs
}

fn rules_text(rules: RuleSet) -> [&'static str; 2] {
    let game = match rules {
        RuleSet::Firefly => include_str!("../../assets/reference/firefly.md"),
        RuleSet::Xx24 => include_str!("../../assets/reference/2400.md"),
    };
    [game, include_str!("../../assets/reference/table.md")]
}

fn paragraph(line: &str) -> Option<Paragraph> {
    match line.strip_prefix("# ") {
        Some(heading) => Some(Paragraph::Heading(heading.to_owned())),
        None => (!line.trim().is_empty()).then(|| Paragraph::Text(line.to_owned())),
    }
}
