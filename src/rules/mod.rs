//! Rule sets and their spaces.
