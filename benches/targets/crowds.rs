//! The commands that make a large table, and one that is ten times as large in every way.

use stakes::table::RuleSet;

const GIVEN_NAMES: &str = "Ждан Алёна Фёдор Йосип Дарья Éloïse Søren Ngọc Žofie Iñigo";
const FAMILY_NAMES: &str = "Щербак Ёлкина Воробьёв Зайцева Чайка Müller Dvořák Nguyễn Peña \
    Þórsson Łącki Çelik Крюков Юдина Брагин Ångström Lefèvre Şahin Kővári Цветков";
const SENTENCES: [&str; 6] = [
    "Le contremaître a déjà pesé la cargaison. ",
    "風が塩を町じゅうに運んでいく。",
    "हवा पूरे कस्बे में नमक उड़ाती है। ",
    "الريح تحمل الملح عبر البلدة. ",
    "Ветер несёт соль через весь посёлок. ",
    "Ο άνεμος φέρνει αλάτι 🧂. ",
];
/// As many as the log's pane reaches back over.
const NOTES: usize = 60;

/// For each of `times`: 20 players' characters, 10 namesakes of whom half are hidden, 20 tables,
/// 50 pages, and 1,000 characters in each of the log's notes.
pub fn steps(rules: RuleSet, times: usize) -> Vec<Vec<String>> {
    let (player, opponent, harm) = match rules {
        RuleSet::Firefly => ("Marit Oyelaran", "Factor Greaves", "complication"),
        RuleSet::Cortex => ("Isolde Marsh", "Tollmaster Hask", "complication"),
        RuleSet::Xx24 => ("Ines Kovac", "Caretaker Drone", "hindrance"),
    };
    let names = FAMILY_NAMES
        .split(' ')
        .flat_map(|family| GIVEN_NAMES.split(' ').map(move |given| format!("{given} {family}")));
    let (mut copies, mut commands) = (Vec::new(), Vec::new());
    for (place, name) in names.take(20 * times).enumerate() {
        copies.push(format!("copy {player}: {name}"));
        commands.push(format!("about {name}: {}", prose(place, 1000)));
        commands.push(format!("{harm} {name}: Ушиб"));
    }
    for number in 1..=10 * times {
        copies.push(format!("copy {opponent}: Стражник"));
        commands.extend(number.is_multiple_of(2).then(|| format!("reveal Стражник {number}")));
    }
    for number in 1..=20 * times {
        let results: Vec<_> = (0..20).map(|row| format!("{} {row}", prose(number, 30))).collect();
        commands.push(format!("table Слухи {number}: {}", results.join(", ")));
    }
    let notes = (0..NOTES).map(|place| vec![format!("note {}", prose(place, 1000 * times))]);
    [copies, commands, pages(50 * times)].into_iter().chain(notes).collect()
}

/// A notebook, with 2,000 characters to a page.
fn pages(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("page Место {number}: {}", prose(number, 2000))).collect()
}

/// Stat blocks that all have one name.
pub fn namesakes(count: usize) -> String {
    "Name: Стражник Воробьёв\nMental d6\nPhysical d10\nSocial d8\nShoot d8\n\n".repeat(count)
}

fn prose(place: usize, length: usize) -> String {
    SENTENCES[place % SENTENCES.len()].chars().cycle().take(length).collect()
}

/// Markdown with so many scenes, and a page for each.
pub fn prep(scenes: usize) -> String {
    let prose = |sentences| "The tide is out, and the **ropes** creak. ".repeat(sentences);
    let scene = |number| {
        let (aloud, notes) = (prose(8), prose(30));
        format!(
            "## Pier {number}\n\n> {aloud}(They are watched.)\n\nTraits: Fog d8, Mud d6\n\n\
             {notes}See [[Shed {number}]].\n\n- [ ] A boot print\n\n## Shed {number}\n\n{notes}\n\n"
        )
    };
    (0..scenes).map(scene).collect()
}
