//! The classes and methods that nothing in a process refers to.

use foldhash::HashSet;

use crate::headers::members::{getter, setter};
use crate::{Body, Definition, Members, Report, Side, Target};

/// What the runtime, `NSObject` or Foundation sends to any object, with no protocol to show for it.
const SENT_BY_THE_SYSTEM: &str = ".cxx_construct .cxx_destruct accessInstanceVariablesDirectly \
    addObserver:forKeyPath:options:context: alloc allocWithZone: allowsWeakReference autorelease \
    awakeAfterUsingCoder: awakeFromNib class classForCoder classForKeyedArchiver \
    classForKeyedUnarchiver compare: conformsToProtocol: copy copyWithZone: \
    countByEnumeratingWithState:objects:count: dealloc debugDescription debugQuickLookObject \
    description descriptionWithLocale: descriptionWithLocale:indent: didChangeValueForKey: \
    doesNotRecognizeSelector: encodeWithCoder: finalize forwardInvocation: \
    forwardingTargetForSelector: hash init initWithCoder: initialize \
    instanceMethodSignatureForSelector: instancesRespondToSelector: isEqual: isKindOfClass: \
    isMemberOfClass: isProxy load methodForSelector: methodSignatureForSelector: mutableCopy \
    mutableCopyWithZone: new observeValueForKeyPath:ofObject:change:context: release \
    replacementObjectForCoder: replacementObjectForKeyedArchiver: resolveClassMethod: \
    resolveInstanceMethod: respondsToSelector: retain retainCount retainWeakReference self \
    setNilValueForKey: setValue:forKey: setValue:forUndefinedKey: superclass supportsSecureCoding \
    valueForKey: valueForKeyPath: valueForUndefinedKey: willChangeValueForKey:";
/// What key-value coding puts before and after a key.
const AROUND_KEYS: [(&str, &str); 13] = [
    ("set", ":"),
    ("is", ""),
    ("validate", ":error:"),
    ("countOf", ""),
    ("enumeratorOf", ""),
    ("memberOf", ":"),
    ("objectIn", "AtIndex:"),
    ("insertObject:in", "AtIndex:"),
    ("removeObjectFrom", "AtIndex:"),
    ("replaceObjectIn", "AtIndex:withObject:"),
    ("add", "Object:"),
    ("remove", "Object:"),
    ("get", ":range:"),
];
/// Key-value observing puts a key after these.
const OBSERVING_PREFIXES: [&str; 2] =
    ["automaticallyNotifiesObservers", "keyPathsForValuesAffecting"];

/// Sizes are of code and records, and each list has the largest first.
#[derive(Debug, Default)]
pub struct Unused {
    /// With their categories.
    pub classes: Vec<(usize, u64)>,
    /// Of the other classes.
    pub methods: Vec<(Body, u64)>,
    /// Methods that a class which was not read may send, as it does to its subclasses.
    pub possible_overrides: Vec<(Body, u64)>,
    /// How many classes were not judged, because Swift refers to its own in ways of its own.
    pub swift_classes: usize,
}

/// Judges the images that `is_own` marks. The report must be of [`crate::Depth::References`].
pub fn unused(report: &Report, is_own: &[bool]) -> Unused {
    let mentions = report.images.iter().flat_map(|image| &image.details.mentions);
    let mut judge = Judge { mentions: mentions.map(|name| &**name).collect() };
    judge.mentions.extend(SENT_BY_THE_SYSTEM.split(' '));
    let is_judged =
        |image: usize| is_own[image] && !report.images[image].details.has_unsearched_code;

    let mut unused = Unused::default();
    let mut sizes = Vec::from_iter(report.classes.iter().map(|class| {
        let is_unused = is_judged(class.image)
            && !class.is_swift
            && class.nonlazy.is_none()
            && !judge.mentions.contains(class.name.as_str());
        is_unused.then(|| size_of_all(&class.members))
    }));
    for class in &report.classes {
        unused.swift_classes += usize::from(class.is_swift && is_judged(class.image));
        if let Some(Target::Class(superclass)) = class.superclass {
            sizes[superclass] = None;
        }
    }
    let has_unseen_ancestor = unseen_ancestors(report);
    let mut add_methods = |definition, may_override| {
        let list = if may_override { &mut unused.possible_overrides } else { &mut unused.methods };
        judge.add_methods(report, definition, list);
    };
    for (index, class) in report.classes.iter().enumerate() {
        if is_judged(class.image) && !class.is_swift && sizes[index].is_none() {
            add_methods(Definition::Class(index), has_unseen_ancestor[index]);
        }
    }
    for (index, category) in report.categories.iter().enumerate().filter(|it| is_judged(it.1.image))
    {
        let definition = Definition::Category(index);
        match category.class {
            Target::Class(class) if report.classes[class].is_swift => {}
            Target::Class(class) => match &mut sizes[class] {
                Some(size) => *size += size_of_all(&category.members),
                None => add_methods(definition, has_unseen_ancestor[class]),
            },
            ref other => add_methods(definition, is_unseen(other)),
        }
    }
    unused.classes =
        sizes.iter().enumerate().filter_map(|(index, size)| Some((index, (*size)?))).collect();
    unused.classes.sort_by_key(|it| std::cmp::Reverse(it.1));
    for methods in [&mut unused.methods, &mut unused.possible_overrides] {
        methods.sort_by_key(|it| std::cmp::Reverse(it.1));
    }
    unused
}

fn size_of_all(members: &Members) -> u64 {
    members.details.as_ref().map_or(0, |details| {
        details.methods.iter().flatten().fold(details.bytes, |sum, it| sum.saturating_add(it.bytes))
    })
}

/// What `NSObject` sends is known.
fn is_unseen(class: &Target) -> bool {
    matches!(class, Target::Imported(name) | Target::Absent(name) if name != "NSObject")
}

/// By class.
fn unseen_ancestors(report: &Report) -> Vec<bool> {
    let mut known = vec![None; report.classes.len()];
    for start in 0..known.len() {
        let mut chain = vec![start];
        let answer = loop {
            let last = chain[chain.len() - 1];
            match (known[last], &report.classes[last].superclass) {
                (Some(answer), _) => break answer,
                (None, Some(Target::Class(superclass))) => chain.push(*superclass),
                (None, other) => break other.as_ref().is_some_and(is_unseen),
            }
        };
        chain.into_iter().for_each(|class| known[class] = Some(answer));
    }
    known.into_iter().flatten().collect()
}

struct Judge<'a> {
    mentions: HashSet<&'a str>,
}

impl Judge<'_> {
    fn add_methods(&self, report: &Report, definition: Definition, list: &mut Vec<(Body, u64)>) {
        let members = report.members_of(definition);
        let Some(details) = &members.details else { return };
        for side in Side::BOTH {
            // The compiler writes both accessors of a property, so neither can be deleted alone.
            let mut accessors = HashSet::default();
            for property in &details.properties[side as usize] {
                let names = [getter(property).into(), setter(property), (*property.name).into()];
                if names.iter().any(|name| self.mentions.contains(&**name)) {
                    accessors.extend(names);
                }
            }
            let methods =
                members.methods[side as usize].iter().zip(&details.methods[side as usize]);
            for (index, (method, details)) in methods.enumerate() {
                if !self.is_sent(&method.selector) && !accessors.contains(method.selector.as_str())
                {
                    list.push((Body { definition, side, index }, details.bytes));
                }
            }
        }
    }

    fn is_sent(&self, selector: &str) -> bool {
        self.mentions.contains(selector)
            || keys_of(selector).any(|key| self.mentions.contains(key.as_str()))
            || OBSERVING_PREFIXES.iter().any(|prefix| selector.starts_with(prefix))
    }
}

/// The keys that lead to a method: `title` or `Title` for `setTitle:`, and so on.
pub fn keys_of(selector: &str) -> impl Iterator<Item = String> {
    let keys = AROUND_KEYS
        .iter()
        .filter_map(|(before, after)| selector.strip_prefix(before)?.strip_suffix(after));
    let keys = keys.filter(|key| key.starts_with(|first: char| first.is_ascii_uppercase()));
    // A property list names a service by the first part of its selector.
    let service = selector.strip_suffix(":userData:error:").map(str::to_owned);
    keys.flat_map(|key| [key.to_owned(), key[..1].to_lowercase() + &key[1..]]).chain(service)
}
