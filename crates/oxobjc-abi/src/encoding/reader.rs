//! The grammar, read by recursive descent.
//!
//! ```text
//! member = ['"' name '"'] type
//! type   = qualifier* ( scalar | '?' | ' ' | nothing
//!        | '@' ['"' class '"'] | '@?' ['<' type* '>']
//!        | '^' type | 'j' type | 'A' type
//!        | '[' length type ']' | '![' size ',' alignment type ']'
//!        | '{' name ['=' member*] '}' | '(' name ['=' member*] ')'
//!        | 'b' width | 'b' position integer width )
//! ```
//!
//! Problems are noted in the reader instead of being returned, so that each step hands back only
//! a size and an alignment, in registers. A syntax error also cuts the text short, which ends every loop.

use super::{
    Error, Inner, Kind, Layout, MAX_DEPTH, Member, Members, NoLayout, Problem, RecordLayout,
    Signature, Type, split_qualifiers,
};

/// What the reader sees past the last byte.
const END: u8 = 0;

/// What a quoted string after `@` may be.
#[derive(Clone, Copy, PartialEq)]
enum QuotesHold {
    Class,
    /// After a field's name it may also be the next field's.
    ClassOrField,
}

pub(super) struct Reader<'a> {
    text: &'a [u8],
    position: usize,
    depth: usize,
    /// The first syntax error.
    error: Option<Error>,
    /// The first reason that the layouts being returned mean nothing.
    no_layout: Option<NoLayout>,
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new(text: &'a [u8]) -> Self {
        Reader { text, position: 0, depth: 0, error: None, no_layout: None }
    }

    /// Reads the outermost type, after a field's name if one is allowed, and returns what follows.
    #[inline(always)]
    pub fn outermost(mut self, may_be_named: bool) -> Result<(Member<'a>, &'a [u8]), Error> {
        let name = if may_be_named { self.quoted() } else { None };
        let start = self.position;
        let layout = self.ty(name.map_or(QuotesHold::Class, |_| QuotesHold::ClassOrField));
        // A type may be left out only before an offset or the end of the text.
        if self.position == 0 && !self.text.is_empty() && !self.peek().is_ascii_digit() {
            self.fail(Problem::NotAType(self.peek()));
        }
        if let Some(error) = self.error {
            return Err(error);
        }
        let ty = Type { text: self.since(start), layout: self.no_layout.map_or(Ok(layout), Err) };
        Ok((Member { name, ty }, self.rest()))
    }

    /// Takes apart a text that is known to be exactly one type, without reading what is inside it.
    pub fn kind(text: &'a [u8]) -> Kind<'a> {
        let [code, ref body @ ..] = *split_qualifiers(text).1 else {
            return Kind::Unknown;
        };
        let mut reader = Reader::new(body);
        let unclosed = |reader: Reader<'a>| &body[reader.position..body.len() - 1];
        match code {
            b'@' if reader.eat(b'?') => {
                Kind::Block { signature: reader.eat(b'<').then(|| Signature(unclosed(reader))) }
            }
            b'@' => Kind::Object { class: reader.quoted() },
            b'^' => Kind::Pointer(Inner(body)),
            b'j' => Kind::Complex(Inner(body)),
            b'A' => Kind::Atomic(Inner(body)),
            b'[' => Kind::Array { length: reader.number(), element: Inner(unclosed(reader)) },
            b'!' => {
                reader.vector_figures();
                Kind::Vector { element: Inner(unclosed(reader)) }
            }
            b'{' | b'(' => Kind::Record {
                is_union: code == b'(',
                name: reader.record_name(closer_of(code)),
                members: reader.eat(b'=').then(|| Members(unclosed(reader))),
            },
            b'b' => {
                let (width, place) = reader.bit_field_figures();
                Kind::BitField { width, position: place.map(|(position, _)| position) }
            }
            _ if Layout::of_scalar(code).is_some() => Kind::Scalar(code),
            _ => Kind::Unknown,
        }
    }

    /// Scalars and objects, which are most types, are read here without a call.
    #[inline(always)]
    fn ty(&mut self, quotes: QuotesHold) -> Layout {
        if let Some(layout) = Layout::of_scalar(self.peek()) {
            self.position += 1;
            layout
        } else if self.eat(b'@') {
            if matches!(self.peek(), b'"' | b'?') {
                self.object_details(quotes);
            }
            Layout::POINTER
        } else {
            self.compound(quotes)
        }
    }

    fn compound(&mut self, quotes: QuotesHold) -> Layout {
        if self.skip_qualifiers() {
            return self.ty(quotes);
        }
        let code = self.peek();
        // These can only follow a type, so clang has left one out.
        if matches!(code, END | b'0'..=b'9' | b'"' | b'}' | b')' | b']' | b'>') {
            return self.or_note(Err(NoLayout::UnknownType));
        }
        self.nested(|this| {
            this.position += 1;
            match code {
                b'^' => {
                    this.skip_type(quotes);
                    Layout::POINTER
                }
                b'j' => {
                    let complex = this.ty(quotes).repeated(2);
                    this.or_note(complex)
                }
                b'A' => this.ty(quotes).atomic(),
                b'[' => this.array(),
                b'!' => this.vector(),
                b'{' | b'(' => this.record(closer_of(code)),
                b'b' => this.bit_field().0,
                b'?' | b' ' => this.or_note(Err(NoLayout::UnknownType)),
                _ => {
                    this.position -= 1;
                    this.fail(Problem::NotAType(code));
                    Layout::EMPTY
                }
            }
        })
    }

    #[inline(always)]
    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Layout) -> Layout {
        if self.depth == MAX_DEPTH {
            self.fail(Problem::TooDeep);
            return Layout::EMPTY;
        }
        self.depth += 1;
        let layout = read(self);
        self.depth -= 1;
        layout
    }

    /// Reads a type that need have no layout. Returns whether there was one.
    fn skip_type(&mut self, quotes: QuotesHold) -> bool {
        let (start, no_layout) = (self.position, self.no_layout);
        self.ty(quotes);
        self.no_layout = no_layout;
        self.position > start
    }

    #[inline]
    fn skip_qualifiers(&mut self) -> bool {
        let count = split_qualifiers(self.rest()).0.len();
        self.position += count;
        count > 0
    }

    /// What may follow `@`: a class's name, or a block's mark and signature.
    fn object_details(&mut self, quotes: QuotesHold) {
        let start = self.position;
        if self.quoted().is_some() {
            // A field's name is followed by its type; a class's by the next name or the record's end.
            if quotes == QuotesHold::ClassOrField
                && !matches!(self.peek(), b'"' | b'}' | b')' | END)
            {
                self.position = start;
            }
        } else if self.eat(b'?') && self.peek() == b'<' {
            self.nested(|this| {
                this.position += 1;
                while this.skip_type(QuotesHold::Class) {}
                this.expect(b'>');
                Layout::POINTER
            });
        }
    }

    fn array(&mut self) -> Layout {
        let length = self.number();
        let layout = self.ty(QuotesHold::Class).repeated(length);
        self.expect(b']');
        self.or_note(layout)
    }

    fn vector(&mut self) -> Layout {
        let (size, align) = self.vector_figures();
        self.skip_type(QuotesHold::Class);
        self.expect(b']');
        self.or_note(Layout::of_vector(size, align))
    }

    fn vector_figures(&mut self) -> (usize, usize) {
        self.expect(b'[');
        let size = self.number();
        self.expect(b',');
        (size, self.number())
    }

    fn record(&mut self, closer: u8) -> Layout {
        self.record_name(closer);
        if !self.eat(b'=') {
            self.expect(closer);
            return self.or_note(Err(NoLayout::OpaqueRecord));
        }
        let mut record = RecordLayout::new(closer == b')');
        while self.peek() != closer {
            let start = self.position;
            let quotes = self.quoted().map_or(QuotesHold::Class, |_| QuotesHold::ClassOrField);
            self.skip_qualifiers();
            let (layout, bit) =
                if self.eat(b'b') { self.bit_field() } else { (self.ty(quotes), None) };
            if self.position == start {
                break;
            }
            self.or_note(record.place_at(layout, bit).map(|_| layout));
        }
        self.expect(closer);
        self.or_note(record.finish())
    }

    /// A C++ name carries its template arguments, in which any character can occur.
    fn record_name(&mut self, closer: u8) -> &'a [u8] {
        let start = self.position;
        let mut open_angles = 0_usize;
        loop {
            // Letters, which are most of a name, lie above every character that matters here.
            self.take_while(|byte| byte > b'>' && byte != closer);
            self.position += match *self.rest() {
                [] => break,
                [byte, ..] if open_angles == 0 && (byte == b'=' || byte == closer) => break,
                [b'\'', _, b'\'', ..] => 3,
                [b'-', b'>', ..] => 2,
                [b'<', ..] => {
                    open_angles += 1;
                    1
                }
                [b'>', ..] => {
                    open_angles = open_angles.saturating_sub(1);
                    1
                }
                _ => 1,
            };
        }
        self.since(start)
    }

    /// The bit-field's layout, and its position in bits.
    fn bit_field(&mut self) -> (Layout, Option<usize>) {
        match self.bit_field_figures() {
            (width, Some((position, code))) => {
                (self.or_note(Layout::of_bit_field(code, position, width)), Some(position))
            }
            (_, None) => (self.or_note(Err(NoLayout::UntypedBitField)), None),
        }
    }

    /// The width, and in GNU's form the position and the declared type.
    fn bit_field_figures(&mut self) -> (usize, Option<(usize, u8)>) {
        let first = self.number();
        // Apple's form may be followed by an integer member too, but never then by a digit.
        match *self.rest() {
            [code, b'0'..=b'9', ..] if b"cCsSiIlLqQtTB".contains(&code) => {
                self.position += 1;
                (self.number(), Some((first, code)))
            }
            _ => (first, None),
        }
    }

    #[inline(always)]
    fn quoted(&mut self) -> Option<&'a [u8]> {
        self.eat(b'"').then(|| {
            let contents = self.take_while(|byte| byte != b'"');
            self.expect(b'"');
            contents
        })
    }

    fn number(&mut self) -> usize {
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        let value = digits.iter().try_fold(0_usize, |value, digit| {
            value.checked_mul(10)?.checked_add((digit - b'0').into())
        });
        if digits.is_empty() {
            self.fail(Problem::ExpectedNumber);
        } else if value.is_none() {
            self.fail(Problem::NumberTooLarge);
        }
        value.unwrap_or(0)
    }

    #[inline]
    fn peek(&self) -> u8 {
        self.text.get(self.position).copied().unwrap_or(END)
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.position += 1;
        }
        found
    }

    #[inline]
    fn expect(&mut self, byte: u8) {
        if !self.eat(byte) {
            self.fail(Problem::Expected(byte));
        }
    }

    #[inline]
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.position;
        self.position += self.rest().iter().take_while(|&&it| wanted(it)).count();
        self.since(start)
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    #[inline]
    fn since(&self, start: usize) -> &'a [u8] {
        &self.text[start..self.position]
    }

    #[inline]
    fn or_note(&mut self, layout: Result<Layout, NoLayout>) -> Layout {
        layout.unwrap_or_else(|reason| {
            self.no_layout.get_or_insert(reason);
            Layout::EMPTY
        })
    }

    #[cold]
    fn fail(&mut self, problem: Problem) {
        let offset = self.position;
        self.error.get_or_insert(Error { problem, offset });
        self.text = &self.text[..offset];
    }
}

fn closer_of(opener: u8) -> u8 {
    if opener == b'(' { b')' } else { b'}' }
}
