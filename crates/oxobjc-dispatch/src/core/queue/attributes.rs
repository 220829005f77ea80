//! Quality of service, and the choices that a queue is made with.

/// `qos_class_t`, from the least urgent up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Quality {
    #[default]
    Unspecified = 0,
    Background = 0x09,
    Utility = 0x11,
    Default = 0x15,
    UserInitiated = 0x19,
    UserInteractive = 0x21,
}

impl Quality {
    pub const ALL: [Self; 6] = [
        Self::Unspecified,
        Self::Background,
        Self::Utility,
        Self::Default,
        Self::UserInitiated,
        Self::UserInteractive,
    ];
    pub const LOWEST_RELATIVE_PRIORITY: i8 = -15;

    pub fn from_class(class: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|&quality| quality as u32 == class)
    }

    /// Also checks a priority within the class.
    pub fn with_priority(class: u32, priority: i32) -> Option<(Self, i8)> {
        let priority = i8::try_from(priority).ok();
        Self::from_class(class)
            .zip(priority.filter(|it| (Self::LOWEST_RELATIVE_PRIORITY..=0).contains(it)))
    }

    pub fn specified(self) -> Option<Self> {
        (self != Self::Unspecified).then_some(self)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Attributes {
    pub is_concurrent: bool,
    pub starts_inactive: bool,
    pub quality: Quality,
    pub relative_priority: i8,
}

impl Attributes {
    pub const SERIAL: Self = Self {
        is_concurrent: false,
        starts_inactive: false,
        quality: Quality::Unspecified,
        relative_priority: 0,
    };
    pub const CONCURRENT: Self = Self { is_concurrent: true, ..Self::SERIAL };
}
