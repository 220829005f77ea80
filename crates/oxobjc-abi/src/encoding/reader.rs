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

use super::{
    Error, Inner, Kind, Layout, MAX_DEPTH, Member, Members, NoLayout, Problem, RecordLayout,
    Signature, Type, split_qualifiers,
};

/// What the reader sees past the last byte.
const END: u8 = 0;

/// A type without its text.
type Shape<'a> = (Kind<'a>, Result<Layout, NoLayout>);

/// What a quoted string after `@` may be.
#[derive(Clone, Copy, PartialEq)]
enum QuotesHold {
    Class,
    /// In a record with named fields it may also be the next field's name.
    ClassOrField,
}

pub(super) struct Reader<'a> {
    text: &'a [u8],
    position: usize,
    depth: usize,
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new(text: &'a [u8]) -> Self {
        Reader {
            text,
            position: 0,
            depth: 0,
        }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    /// The outermost type. It may be left out only before an offset or the end of the text.
    #[inline]
    pub fn first_type(&mut self) -> Result<Type<'a>, Error> {
        let ty = self.ty(QuotesHold::Class)?;
        if ty.text.is_empty() && !self.rest().is_empty() && !self.peek().is_ascii_digit() {
            return self.fail(Problem::NotAType(self.peek()));
        }
        Ok(ty)
    }

    #[inline]
    pub fn first_member(&mut self) -> Result<Member<'a>, Error> {
        if self.peek() == b'"' {
            return self.member();
        }
        let ty = self.first_type()?;
        Ok(Member { name: None, ty })
    }

    #[inline]
    fn member(&mut self) -> Result<Member<'a>, Error> {
        let name = self.quoted()?;
        let ty = self.ty(name.map_or(QuotesHold::Class, |_| QuotesHold::ClassOrField))?;
        Ok(Member { name, ty })
    }

    /// Scalars, which are most types, are read here without a call.
    #[inline]
    fn ty(&mut self, quotes: QuotesHold) -> Result<Type<'a>, Error> {
        let start = self.position;
        self.position += split_qualifiers(self.rest()).0.len();
        let code = self.peek();
        let (kind, layout) = if let Some(layout) = Layout::of_scalar(code) {
            self.position += 1;
            (Kind::Scalar(code), Ok(layout))
        } else if self.depth == MAX_DEPTH {
            return self.fail(Problem::TooDeep);
        } else {
            self.depth += 1;
            let shape = self.compound(code, quotes)?;
            self.depth -= 1;
            shape
        };
        let text = self.since(start);
        Ok(Type { text, kind, layout })
    }

    fn compound(&mut self, code: u8, quotes: QuotesHold) -> Result<Shape<'a>, Error> {
        const UNKNOWN: Shape = (Kind::Unknown, Err(NoLayout::UnknownType));
        // These can only follow a type, so clang has left one out.
        if matches!(code, END | b'0'..=b'9' | b'"' | b'}' | b')' | b']' | b'>') {
            return Ok(UNKNOWN);
        }
        self.position += 1;
        Ok(match code {
            b'@' if self.eat(b'?') => (self.block()?, Ok(Layout::POINTER)),
            b'@' => (self.object(quotes)?, Ok(Layout::POINTER)),
            b'^' | b'j' | b'A' => {
                let Type { text, layout, .. } = self.ty(quotes)?;
                let inner = Inner(text);
                match code {
                    b'^' => (Kind::Pointer(inner), Ok(Layout::POINTER)),
                    b'j' => (Kind::Complex(inner), layout.and_then(|it| it.repeated(2))),
                    _ => (Kind::Atomic(inner), layout.map(Layout::atomic)),
                }
            }
            b'[' => self.array()?,
            b'!' => self.vector()?,
            b'{' => self.record(b'}')?,
            b'(' => self.record(b')')?,
            b'b' => self.bit_field()?,
            b'?' | b' ' => UNKNOWN,
            _ => {
                self.position -= 1;
                return self.fail(Problem::NotAType(code));
            }
        })
    }

    fn object(&mut self, quotes: QuotesHold) -> Result<Kind<'a>, Error> {
        let start = self.position;
        let mut class = self.quoted()?;
        // A field's name is followed by its type; a class's by the next name or the record's end.
        if quotes == QuotesHold::ClassOrField && !matches!(self.peek(), b'"' | b'}' | b')' | END) {
            (self.position, class) = (start, None);
        }
        Ok(Kind::Object { class })
    }

    fn block(&mut self) -> Result<Kind<'a>, Error> {
        if !self.eat(b'<') {
            return Ok(Kind::Block { signature: None });
        }
        let start = self.position;
        while self.peek() != b'>' && !self.ty(QuotesHold::Class)?.text.is_empty() {}
        let signature = Some(Signature(self.since(start)));
        self.expect(b'>')?;
        Ok(Kind::Block { signature })
    }

    fn array(&mut self) -> Result<Shape<'a>, Error> {
        let length = self.number()?;
        let Type { text, layout, .. } = self.ty(QuotesHold::Class)?;
        self.expect(b']')?;
        let element = Inner(text);
        let layout = layout.and_then(|it| it.repeated(length));
        Ok((Kind::Array { length, element }, layout))
    }

    fn vector(&mut self) -> Result<Shape<'a>, Error> {
        self.expect(b'[')?;
        let size = self.number()?;
        self.expect(b',')?;
        let align = self.number()?;
        let element = Inner(self.ty(QuotesHold::Class)?.text);
        self.expect(b']')?;
        Ok((Kind::Vector { element }, Layout::of_vector(size, align)))
    }

    fn record(&mut self, closer: u8) -> Result<Shape<'a>, Error> {
        let is_union = closer == b')';
        let name = self.record_name(closer);
        let (mut members, mut layout) = (None, Err(NoLayout::OpaqueRecord));
        if self.eat(b'=') {
            let start = self.position;
            let mut placed = Ok(RecordLayout::new(is_union));
            while self.peek() != closer {
                let Member { name, ty } = self.member()?;
                if name.is_none() && ty.text.is_empty() {
                    break;
                }
                placed = placed.and_then(|mut record| record.place(&ty).map(|_| record));
            }
            members = Some(Members(self.since(start)));
            layout = placed.and_then(RecordLayout::finish);
        }
        self.expect(closer)?;
        let kind = Kind::Record {
            is_union,
            name,
            members,
        };
        Ok((kind, layout))
    }

    /// A C++ name carries its template arguments, in which any character can occur.
    fn record_name(&mut self, closer: u8) -> &'a [u8] {
        let start = self.position;
        let mut open_angles = 0_usize;
        loop {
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

    fn bit_field(&mut self) -> Result<Shape<'a>, Error> {
        let first = self.number()?;
        // Apple's form may be followed by an integer member too, but never then by a digit.
        let (width, position, layout) = match *self.rest() {
            [code, b'0'..=b'9', ..] if b"cCsSiIlLqQtTB".contains(&code) => {
                self.position += 1;
                let width = self.number()?;
                (width, Some(first), Layout::of_bit_field(code, first, width))
            }
            _ => (first, None, Err(NoLayout::UntypedBitField)),
        };
        Ok((Kind::BitField { width, position }, layout))
    }

    #[inline]
    fn quoted(&mut self) -> Result<Option<&'a [u8]>, Error> {
        if !self.eat(b'"') {
            return Ok(None);
        }
        let contents = self.take_while(|byte| byte != b'"');
        self.expect(b'"')?;
        Ok(Some(contents))
    }

    fn number(&mut self) -> Result<usize, Error> {
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        if digits.is_empty() {
            return self.fail(Problem::ExpectedNumber);
        }
        let value = digits.iter().try_fold(0_usize, |value, digit| {
            value.checked_mul(10)?.checked_add((digit - b'0').into())
        });
        value.map_or(self.fail(Problem::NumberTooLarge), Ok)
    }

    #[inline]
    fn peek(&self) -> u8 {
        self.text.get(self.position).copied().unwrap_or(END)
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.position += usize::from(found);
        found
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Result<(), Error> {
        if self.eat(byte) {
            return Ok(());
        }
        self.fail(Problem::Expected(byte))
    }

    #[inline]
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.position;
        self.position += self.rest().iter().take_while(|&&it| wanted(it)).count();
        self.since(start)
    }

    #[inline]
    fn since(&self, start: usize) -> &'a [u8] {
        &self.text[start..self.position]
    }

    #[inline]
    fn fail<T>(&self, problem: Problem) -> Result<T, Error> {
        let offset = self.position;
        Err(Error { problem, offset })
    }
}
