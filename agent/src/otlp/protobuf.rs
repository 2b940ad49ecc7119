//! As much of Protocol Buffers' wire format as OTLP's traces need.

const VARINT: u64 = 0;
const FIXED64: u64 = 1;
const DELIMITED: u64 = 2;

#[derive(Default)]
pub struct Message(Vec<u8>);

impl AsRef<[u8]> for Message {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Message {
    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self.0.push(value.to_le_bytes()[0] | 0x80);
            value >>= 7;
        }
        self.0.push(value.to_le_bytes()[0]);
        self
    }

    /// An integer, a boolean or an enum.
    pub fn number(self, field: u64, value: u64) -> Self {
        self.varint(field << 3 | VARINT).varint(value)
    }

    pub fn fixed64(self, field: u64, value: u64) -> Self {
        let mut message = self.varint(field << 3 | FIXED64);
        message.0.extend(value.to_le_bytes());
        message
    }

    /// Bytes, a string or a message.
    pub fn bytes(self, field: u64, value: impl AsRef<[u8]>) -> Self {
        let mut message = self.varint(field << 3 | DELIMITED).varint(value.as_ref().len() as u64);
        message.0.extend(value.as_ref());
        message
    }

    pub fn repeated(self, field: u64, values: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        values.into_iter().fold(self, |message, value| message.bytes(field, value))
    }
}

fn take_varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(bytes.split_off(..length)?.iter().rev().fold(0, |value, byte| value << 7 | u64::from(byte & 0x7f)))
}

/// A field's number or length, and its bytes. None if it is not there, or if a fixed-size field comes first.
pub fn field(mut message: &[u8], wanted: u64) -> Option<(u64, &[u8])> {
    loop {
        let (key, number) = (take_varint(&mut message)?, take_varint(&mut message)?);
        let bytes = match key & 7 {
            VARINT => &[],
            DELIMITED => message.split_off(..usize::try_from(number).ok()?)?,
            _ => return None,
        };
        if key >> 3 == wanted {
            return Some((number, bytes));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_read_back_whole_or_not_at_all() {
        let message = Message::default().number(1, u64::MAX).bytes(300, [7; 200]);
        let bytes = message.as_ref();
        assert_eq!(field(bytes, 1), Some((u64::MAX, &[][..])));
        assert_eq!(field(bytes, 300), Some((200, &[7; 200][..])));
        assert!((0..bytes.len()).all(|length| field(&bytes[..length], 300).is_none()));
    }
}
