//! `stakes show`: the table in plain text.

use super::{RollView, View, capital, roll::list_dice, sheet};
use crate::table::{Character, Name, Packs, Tracker};

impl View {
    pub fn text(&self) -> String {
        let mut lines = vec![format!("{} ({})", self.headings().join(" · "), self.rules.title())];
        lines.extend(self.safety.paused.then(|| "Paused".to_owned()));
        lines.extend(self.story_lines());
        lines.extend(self.bank.map(|bank| format!("Bank: {bank}")));
        lines.extend(listed("Acting", self.turn.iter().filter_map(|turn| turn.current.clone())));
        lines.extend(listed("Waiting", self.turn.iter().flat_map(|turn| turn.waiting.clone())));
        lines.extend(listed("Goal", self.goal.iter().map(|goal| goal.to_string())));
        for (kind, trackers) in self.table_trackers_by_kind() {
            let heading = format!("{}s", capital(kind.noun()));
            lines.extend(listed(&heading, trackers.into_iter().map(tracker_text)));
        }
        lines
            .extend(listed("Out of bounds", self.safety.out_of_bounds.iter().map(Name::to_string)));
        lines.extend(listed("Off-screen", self.safety.off_screen.iter().map(Name::to_string)));
        lines.extend(self.rulings.iter().map(|it| {
            format!("{}: {}", if it.kept { "Ruling" } else { "Tentative ruling" }, it.text)
        }));
        lines.extend(listed(
            "House rules",
            self.house.iter().map(|rule| format!("{} {}", rule.name, rule.value(true))),
        ));
        lines.extend(listed("Prepared scenes", self.unplayed().map(|plan| plan.title.to_string())));
        lines.extend(listed(
            "The job's twist (secret)",
            self.gm_only.twist.iter().map(ToString::to_string),
        ));
        let packs = Some(&self.controls.packs).filter(|it| **it != Packs::usual(self.rules));
        let credited = packs.into_iter().flat_map(Packs::iter).map(|it| match &it.credit {
            Some(credit) => format!("{} ({credit})", it.name),
            None => it.name.to_string(),
        });
        lines.extend(listed("Packs", credited));
        lines.extend(listed(
            "Roll tables",
            self.gm_only.tables.iter().map(|(_, name, dice)| format!("{name} ({dice})")),
        ));
        lines.extend(listed(
            "For next time",
            self.gm_only.next_time.iter().map(|text| text.to_string()),
        ));
        lines.extend(self.roll.iter().flat_map(roll_lines));
        lines.extend(self.cast.iter().flat_map(|it| character_lines(self, it)));
        lines.join("\n") + "\n"
    }

    fn story_lines(&self) -> Vec<String> {
        let (story, script) = (&self.story, &self.gm_only.script);
        let mut lines =
            Vec::from_iter(story.aloud.iter().map(|it| format!("Read aloud: {}", it.text)));
        lines.extend(story.picture.map(|picture| format!("Picture: {picture}")));
        lines.extend(script.notes.iter().map(|it| format!("GM's notes: {it}")));
        lines.extend(story.found.iter().map(|it| format!("Found out: {it}")));
        let unfound = script.clues.iter().filter(|it| !it.is_found);
        lines.extend(unfound.map(|it| format!("To find: {}", it.words)));
        let waiting = story.waiting.iter();
        let waiting =
            waiting.map(|it| format!("{} ({})", it.title, self.party_in(it.id).join(", ")));
        lines.extend(listed("Waiting scenes", waiting));
        lines.extend(
            story.shown_handout().map(|it| format!("Handout: {}\n{}", it.title, it.words())),
        );
        lines.extend(listed("Handed out", story.handouts.iter().map(|it| it.title.to_string())));
        lines.extend(listed("Pages", self.gm_only.pages.iter().map(|it| it.title.to_string())));
        lines
    }
}

fn roll_lines(roll: &RollView) -> Vec<String> {
    let mut lines = vec![
        String::new(),
        format!("Roll{}{}", if roll.caption.is_empty() { "" } else { ": " }, roll.caption),
    ];
    for side in &roll.sides {
        let total = side.total.map(|total| format!(" {total}")).unwrap_or_default();
        let dice: Vec<String> = [Some(list_dice(&side.dice)), side.called.clone()]
            .into_iter()
            .flatten()
            .filter(|it| !it.is_empty())
            .collect();
        lines.push(format!("  {} {}{total}: {}", side.name, side.verb, dice.join("; ")));
    }
    lines.extend([&roll.verdict].into_iter().chain(&roll.notes).map(|line| format!("  {line}")));
    lines.extend(listed(
        "  Odds",
        roll.odds
            .iter()
            .flat_map(|it| it.chances())
            .map(|(words, chance)| format!("{words} {chance}")),
    ));
    lines
}

fn character_lines(view: &View, character: &Character) -> Vec<String> {
    let mut lines = vec![
        String::new(),
        format!("{} ({})", character.name(), sheet::about(character, view.terms())),
    ];
    let sign = view.currency.as_deref().unwrap_or_default();
    lines.extend(
        character
            .is_player()
            .then(|| format!("  {}", character.stats.engine().purse_text(character, sign))),
    );
    for section_lines in view.sheet(character).chunk_by(|a, b| a.section == b.section) {
        lines.extend(listed(
            &format!("  {}", section_lines[0].section.title),
            section_lines.iter().map(sheet::SheetLine::text),
        ));
    }
    lines.extend(listed(
        "  GM's notes",
        character.profile.notes.iter().map(|notes| notes.replace('\n', "\n    ")),
    ));
    lines
}

fn listed(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    (!items.is_empty()).then(|| format!("{heading}: {}", items.join(", ")))
}

fn tracker_text(tracker: &Tracker) -> String {
    let secret = if tracker.secret { " (secret)" } else { "" };
    format!("{} {}{secret}", tracker.name, tracker.reading())
}
