//! Help: the keys, the rules, the house rules and the commands, all searchable.

use crossterm::event::{KeyCode, KeyEvent};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::{
    campaign::view::View,
    command::{Group, closeness},
    screen::app::{
        component::{Component, Context, Intent},
        display::{Display, Hint, Paragraph},
        editor::Editor,
        input::{moved, moved_while_typing, numbered, plain},
    },
    table::{Action, HouseRule, Pack, fold},
};

/// More rows than any page has; the screen says where it really ends.
const ROWS: usize = u16::MAX as usize;

#[derive(Clone)]
pub(in crate::screen::app) struct Help {
    page: Page,
    /// The first row in sight.
    top: usize,
    /// A search covers every page.
    query: Option<Editor>,
    keys: Vec<(&'static str, Vec<Hint>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::screen::app) enum Page {
    Keys,
    Rules,
    HouseRules,
    Commands,
}

const PAGES: [(Page, &str); 4] = [
    (Page::Keys, "Keys"),
    (Page::Rules, "Rules"),
    (Page::HouseRules, "House rules"),
    (Page::Commands, "Commands"),
];

impl Help {
    pub fn new(page: Page, keys: Vec<(&'static str, Vec<Hint>)>) -> Self {
        Self { page, top: 0, query: None, keys }
    }

    /// Words are looked for inside other words only if they start none.
    fn paragraphs(&self, view: &View) -> Vec<Paragraph> {
        let Some(query) =
            self.query.as_ref().map(|it| fold(it.text())).filter(|it| !it.trim().is_empty())
        else {
            return self.page(self.page, view);
        };
        let tests: [fn(&str, &str) -> bool; 2] =
            [|word, text| closeness(word, text).is_some(), |word, text| fold(text).contains(word)];
        let mut found = tests.into_iter().map(|holds| {
            self.search(view, |text| query.split_whitespace().all(|word| holds(word, text)))
        });
        found
            .find(|it| !it.is_empty())
            .unwrap_or_else(|| vec![Paragraph::Text("Nothing in help has those words.".into())])
    }

    fn search(&self, view: &View, fits: impl Fn(&str) -> bool) -> Vec<Paragraph> {
        let (mut found, mut heading, mut is_shown) = (Vec::new(), String::new(), false);
        for paragraph in [Page::Rules, Page::HouseRules, Page::Keys, Page::Commands]
            .into_iter()
            .flat_map(|page| self.page(page, view))
        {
            let text = match &paragraph {
                Paragraph::Heading(text) => {
                    (heading, is_shown) = (text.clone(), false);
                    continue;
                }
                Paragraph::Text(text) => format!("{heading} {text}"),
                Paragraph::Definition(term, text) => format!("{term} {text}"),
                Paragraph::Shown(_) => continue,
            };
            if fits(&text) {
                found.extend(
                    (!std::mem::replace(&mut is_shown, true))
                        .then(|| Paragraph::Heading(heading.clone())),
                );
                found.push(paragraph);
            }
        }
        found
    }

    fn page(&self, page: Page, view: &View) -> Vec<Paragraph> {
        let under = |heading: &str, rows: Vec<(String, String)>| {
            let heading = (!rows.is_empty()).then(|| Paragraph::Heading(heading.to_owned()));
            heading
                .into_iter()
                .chain(rows.into_iter().map(|(term, text)| Paragraph::Definition(term, text)))
        };
        match page {
            Page::Keys => self
                .keys
                .iter()
                .flat_map(|(title, hints)| {
                    under(
                        title,
                        hints
                            .iter()
                            .filter(|hint| !crate::screen::app::keys::is_idle(view, hint))
                            .map(|it| (it.key.clone(), it.label.clone()))
                            .collect(),
                    )
                })
                .collect(),
            Page::Rules => {
                let own = view.rules.game().reference_for(view);
                let usual = [&own, include_str!("../../../../assets/reference/table.md")];
                let usual = usual.into_iter().flat_map(str::lines).filter_map(paragraph);
                view.controls.packs.iter().flat_map(pack_page).chain(usual).collect()
            }
            Page::HouseRules => {
                let rules = (1..).zip(HouseRule::of(view.rules)).map(|(number, rule)| {
                    let on = view.house.contains(rule);
                    let other =
                        format!("{} {}", if on { "usually" } else { "or" }, rule.value(!on));
                    (
                        format!("{number} {}: {}", rule.name, rule.value(on)),
                        format!("{} ({other})", rule.help),
                    )
                });
                under("House rules of this campaign", rules.collect()).collect()
            }
            Page::Commands => {
                let rows = |group: Group| {
                    group
                        .verbs(view.rules)
                        .iter()
                        .filter(|it| it.applies(view))
                        .map(|it| (it.usage(), it.about.help.to_owned()))
                        .collect()
                };
                Group::ALL.into_iter().flat_map(|group| under(group.title(), rows(group))).collect()
            }
        }
    }

    fn turn_to(&mut self, place: usize) {
        (self.page, self.top, self.query) = (PAGES[place % PAGES.len()].0, 0, None);
    }
}

impl Component for Help {
    fn display(&self, view: &View) -> Display {
        let tabs =
            PAGES.map(|(page, title)| (title, page == self.page && self.query.is_none())).into();
        Display::Help {
            tabs,
            paragraphs: self.paragraphs(view),
            top: self.top,
            query: self.query.clone(),
        }
    }

    fn hints(&self, _: &View) -> Vec<Hint> {
        let change = (self.page == Page::HouseRules && self.query.is_none())
            .then(|| Hint::typing("1-9", "change a rule"));
        let search = self.query.is_none().then(|| Hint::new('/', "search"));
        change
            .into_iter()
            .chain([Hint::new('\t', "next page"), Hint::named("↑↓", KeyCode::PageDown, "scroll")])
            .chain(search)
            .collect()
    }

    fn key(&mut self, key: KeyEvent, Context { view, .. }: &mut Context<'_>) -> Intent {
        let rule = numbered(key).and_then(|place| HouseRule::of(view.rules).get(place));
        match (&mut self.query, plain(key)) {
            (Some(_), KeyCode::Esc) => (self.query, self.top) = (None, 0),
            (None, KeyCode::Esc | KeyCode::Char('q' | '?')) => return Intent::Close,
            (_, KeyCode::Tab) | (None, KeyCode::Right) => self.turn_to(self.page as usize + 1),
            (_, KeyCode::BackTab) | (None, KeyCode::Left) => {
                self.turn_to(self.page as usize + PAGES.len() - 1)
            }
            (Some(query), _) => {
                self.top = if query.key(key) {
                    0
                } else {
                    moved_while_typing(self.top, ROWS, key).unwrap_or(self.top)
                }
            }
            (None, KeyCode::Char('/')) => self.query = Some(Editor::default()),
            (None, _) if self.page == Page::HouseRules && rule.is_some() => {
                return rule
                    .map(|&rule| {
                        Intent::submit(Action::HouseRule(rule, !view.house.contains(&rule)))
                    })
                    .into();
            }
            (None, _) => self.top = moved(self.top, ROWS, plain(key)).unwrap_or(self.top),
        }
        Intent::Nothing
    }

    fn click(&mut self, place: usize, _: &mut Context<'_>) -> Intent {
        self.turn_to(place);
        Intent::Nothing
    }

    fn paste(&mut self, text: &str, _: &View) -> Option<Intent> {
        self.top = 0;
        Some(
            self.query.get_or_insert_default().insert(text, false).err().map(Intent::Refuse).into(),
        )
    }

    fn is_typing(&self) -> bool {
        self.query.is_some()
    }

    fn limit_scroll(&mut self, last_top: usize) {
        self.top = self.top.min(last_top);
    }
}

fn pack_page(pack: &Pack) -> Vec<Paragraph> {
    let Some(rules) = &pack.rules else { return Vec::new() };
    let (mut page, mut line) = (vec![Paragraph::Heading(pack.name.to_string())], String::new());
    for event in Parser::new(rules) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                line += &text
            }
            Event::Start(Tag::Item) => line += "- ",
            Event::End(TagEnd::Heading(_)) => {
                page.push(Paragraph::Heading(std::mem::take(&mut line)))
            }
            Event::SoftBreak
            | Event::HardBreak
            | Event::Start(Tag::List(_))
            | Event::End(
                TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock,
            ) => {
                page.extend(std::mem::take(&mut line).lines().map(|it| Paragraph::Text(it.into())))
            }
            _ => {}
        }
    }
    page
}

fn paragraph(line: &str) -> Option<Paragraph> {
    match line.strip_prefix("# ") {
        Some(heading) => Some(Paragraph::Heading(heading.to_owned())),
        None => (!line.trim().is_empty()).then(|| Paragraph::Text(line.to_owned())),
    }
}
