//! Scalars and dtypes.
