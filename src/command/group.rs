//! The headings that commands are listed under.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Rolling,
    Correcting,
    Standing,
    Turns,
    Characters,
    Sheets,
    Story,
    Scenes,
    Tools,
    Secrets,
    Safety,
}

impl Group {
    pub const ALL: [Self; 11] = [
        Self::Rolling,
        Self::Correcting,
        Self::Standing,
        Self::Turns,
        Self::Characters,
        Self::Sheets,
        Self::Story,
        Self::Scenes,
        Self::Tools,
        Self::Secrets,
        Self::Safety,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Rolling => "Rolling",
            Self::Correcting => "Putting things right",
            Self::Standing => "Between rolls",
            Self::Turns => "Turns and fights",
            Self::Characters => "Characters",
            Self::Sheets => "Sheets",
            Self::Story => "The story",
            Self::Scenes => "Scenes and pages",
            Self::Tools => "Table tools",
            Self::Secrets => "Secrets",
            Self::Safety => "Safety and the spotlight",
        }
    }
}
