//! Reads what the runtime recorded, and works out the time that each span spent itself.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::mem::offset_of;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use anyhow::{Context, Result};
use oxobjc_abi::trace::{self, Activity, Header};
use rustix::time::{ClockId, clock_gettime};

/// Times are in nanoseconds, from the start of the command.
pub struct Span {
    pub activity: Activity,
    pub name: String,
    /// A constructor's, in its file.
    pub address: u64,
    pub thread: u64,
    pub start: u64,
    pub duration: u64,
    /// The duration, less that of the spans inside it.
    pub own: u64,
    /// How many spans it is inside.
    pub depth: usize,
    /// If not, it is taken to last until the last thing that was recorded.
    pub finished: bool,
}

#[derive(Default)]
pub struct Recording {
    pub process: u64,
    /// When the dynamic linker had finished. Like `main`, it is known only if constructors were seen.
    pub linked: Option<u64>,
    pub main: Option<u64>,
    /// Each thread's are in the order of their starts.
    pub spans: Vec<Span>,
    /// How many more there were than the file has room for.
    pub dropped: u64,
    pub classes_realized: u64,
    pub bytes: u64,
}

/// The spans that share an activity and a name. GCC's ABI maps an image in many steps.
pub struct Entry<'a> {
    pub activity: Activity,
    pub name: &'a str,
    pub own: u64,
    pub total: u64,
    pub finished: bool,
}

fn word(bytes: &[u8], offset: usize) -> u64 {
    bytes[offset..].first_chunk().map_or(0, |word| u64::from_ne_bytes(*word))
}

impl Recording {
    /// Makes this the moment that times count from.
    pub fn start_clock(file: &File) -> Result<()> {
        let now = Duration::try_from(clock_gettime(ClockId::Monotonic))?.as_nanos() as u64;
        Ok(file.write_all_at(&now.to_ne_bytes(), offset_of!(Header, origin) as u64)?)
    }

    /// `None` means that no process loaded the runtime.
    pub fn read(file: &File) -> Result<Option<Self>> {
        let mut file = BufReader::new(file);
        let mut header = [0; size_of::<Header>()];
        file.read_exact(&mut header)?;
        let begun = word(&header, offset_of!(Header, spans));
        let kept = begun.min(trace::MAX_SPANS as u64);
        let mut recording = Self {
            process: word(&header, offset_of!(Header, process)),
            dropped: begun - kept,
            classes_realized: word(&header, offset_of!(Header, classes_realized)),
            bytes: word(&header, offset_of!(Header, bytes)),
            ..Self::default()
        };
        for _ in 0..kept {
            let mut bytes = [0; size_of::<trace::Span>()];
            file.read_exact(&mut bytes)?;
            recording.spans.push(Span::parse(&bytes).context("the program overwrote its trace")?);
        }
        // A thread may have been stopped between taking a span and filling it in.
        recording.spans.retain(|span| span.start > 0);
        let marks = recording.spans.extract_if(.., |span| span.activity == Activity::Main);
        recording.main = marks.map(|span| span.start).min();
        let saw_constructors =
            recording.spans.iter().any(|it| it.activity == Activity::Constructor);
        recording.linked = saw_constructors.then(|| word(&header, offset_of!(Header, linked)));
        super::constructors::name(&mut recording.spans);
        recording.nest();
        Ok((recording.process != 0).then_some(recording))
    }

    /// The time of the last thing that was recorded.
    pub fn end(&self) -> u64 {
        self.spans.iter().map(|span| span.start + span.duration).chain(self.main).max().unwrap_or(0)
    }

    fn nest(&mut self) {
        let end = self.end();
        let mut open = HashMap::<u64, Vec<usize>>::new();
        for index in 0..self.spans.len() {
            let (earlier, rest) = self.spans.split_at_mut(index);
            let span = &mut rest[0];
            if !span.finished {
                span.duration = end - span.start;
            }
            let around = open.entry(span.thread).or_default();
            let has_ended =
                |other: &Span| other.finished && other.start + other.duration <= span.start;
            while around.pop_if(|other| has_ended(&earlier[*other])).is_some() {}
            if let Some(&parent) = around.last() {
                earlier[parent].own = earlier[parent].own.saturating_sub(span.duration);
            }
            (span.own, span.depth) = (span.duration, around.len());
            around.push(index);
        }
    }

    /// Any that did not finish, then the rest by their own time, the worst first.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let mut by_name = HashMap::new();
        for span in &self.spans {
            let (activity, name) = (span.activity, span.name.as_str());
            let entry = by_name.entry((activity, name)).or_insert(Entry {
                activity,
                name,
                own: 0,
                total: 0,
                finished: true,
            });
            entry.own += span.own;
            entry.total += span.duration;
            entry.finished &= span.finished;
        }
        let mut entries: Vec<_> = by_name.into_values().collect();
        entries.sort_by_key(|entry| (entry.finished, std::cmp::Reverse(entry.own), entry.name));
        entries
    }
}

impl Span {
    fn parse(bytes: &[u8]) -> Option<Self> {
        let [start, end] = [offset_of!(trace::Span, start), offset_of!(trace::Span, end)]
            .map(|at| word(bytes, at));
        let name = bytes[offset_of!(trace::Span, name)..].split(|&byte| byte == 0).next()?;
        Some(Self {
            activity: *Activity::ALL.get(word(bytes, offset_of!(trace::Span, activity)) as usize)?,
            name: String::from_utf8_lossy(name).into(),
            address: word(bytes, offset_of!(trace::Span, address)),
            thread: word(bytes, offset_of!(trace::Span, thread)),
            start,
            duration: end.saturating_sub(start),
            own: 0,
            depth: 0,
            finished: end != 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Activity, Recording, Span};

    #[test]
    fn nested_time_is_charged_to_the_inner_span_and_the_worst_comes_first() {
        let span = |name: &str, thread, start, duration| Span {
            activity: Activity::Load,
            name: name.into(),
            address: 0,
            thread,
            start,
            duration,
            own: 0,
            depth: 0,
            finished: true,
        };
        let spans = vec![
            span("outer", 1, 10, 100),
            span("beside", 2, 15, 5),
            span("inner", 1, 20, 70),
            span("outer", 1, 110, 8),
        ];
        let mut recording = Recording { spans, ..Recording::default() };
        recording.nest();
        let entries = recording.entries();
        let times: Vec<_> =
            entries.iter().map(|entry| (entry.name, entry.own, entry.total)).collect();
        assert_eq!(times, [("inner", 70, 70), ("outer", 38, 108), ("beside", 5, 5)]);
    }
}
