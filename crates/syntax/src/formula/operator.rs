//! The operators: how they are written, how tightly they bind and what they compute.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Minus,
    Plus,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

/// NaN is false, like zero.
#[inline]
pub fn is_true(value: f64) -> bool {
    value.abs() > 0.0
}

#[inline]
pub fn truth(value: bool) -> f64 {
    f64::from(u8::from(value))
}

#[inline]
pub fn divide(dividend: f64, divisor: f64) -> f64 {
    if divisor == 0.0 { 0.0 } else { dividend / divisor }
}

impl Unary {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Minus => "-",
            Self::Plus => "+",
            Self::Not => "!",
        }
    }

    pub fn apply(self, value: f64) -> f64 {
        match self {
            Self::Minus => -value,
            Self::Plus => value,
            Self::Not => truth(!is_true(value)),
        }
    }
}

impl Binary {
    /// Two-character symbols come first, as the lexer takes the first that fits.
    pub(super) const ALL: [Self; 14] = [
        Self::Or,
        Self::And,
        Self::Equal,
        Self::NotEqual,
        Self::LessOrEqual,
        Self::GreaterOrEqual,
        Self::Less,
        Self::Greater,
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::Remainder,
        Self::Power,
    ];

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Power => "^",
        }
    }

    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Equal | Self::NotEqual => 3,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 4,
            Self::Add | Self::Subtract => 5,
            Self::Multiply | Self::Divide | Self::Remainder => 6,
            Self::Power => 7,
        }
    }

    pub fn gives_truth(self) -> bool {
        self.precedence() < Self::Add.precedence()
    }

    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Or => truth(is_true(left) || is_true(right)),
            Self::And => truth(is_true(left) && is_true(right)),
            Self::Equal => truth(left == right),
            Self::NotEqual => truth(left != right),
            Self::Less => truth(left < right),
            Self::LessOrEqual => truth(left <= right),
            Self::Greater => truth(left > right),
            Self::GreaterOrEqual => truth(left >= right),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => divide(left, right),
            Self::Remainder if right == 0.0 => 0.0,
            // Integer remainder is much faster, and nearly every use is of positive whole numbers.
            Self::Remainder
                if [left, right]
                    .iter()
                    .all(|&operand| operand > 0.0 && f64::from(operand as u32) == operand) =>
            {
                (left as u32 % right as u32).into()
            }
            Self::Remainder => libm::fmod(left, right),
            // C gives 1 for these; the format gives NaN.
            Self::Power if left.abs() == 1.0 && !right.is_finite() => f64::NAN,
            Self::Power => libm::pow(left, right),
        }
    }
}
