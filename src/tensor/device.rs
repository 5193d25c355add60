//! PyTorch's names for where a tensor lives and how it is laid out.

use core::fmt;

use crate::hash::{const_hash, data_hash};

/// Declares an enum whose variants have PyTorch's codes, counted from 0, and hash as those.
macro_rules! coded_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        ///
        /// `Display` writes the name that Python programs use.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("PyTorch's `", $text, "`.")] $variant,)*
        }

        impl $name {
            /// The value of PyTorch's enumerator.
            #[must_use]
            pub const fn code(self) -> u8 {
                self as u8
            }

            /// The variant with this [`code`](Self::code), if there is one.
            #[must_use]
            pub const fn from_code(code: u8) -> Option<Self> {
                const ALL: &[$name] = &[$($name::$variant),*];
                if (code as usize) < ALL.len() { Some(ALL[code as usize]) } else { None }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $text,)*
                })
            }
        }

        const_hash!($name: |variant| data_hash(&[variant.code()]););
    };
}

coded_enum! {
    /// A kind of device.
    DeviceType {
        Cpu = "cpu",
        Cuda = "cuda",
        Mkldnn = "mkldnn",
        OpenGl = "opengl",
        OpenCl = "opencl",
        Ideep = "ideep",
        Hip = "hip",
        Fpga = "fpga",
        Maia = "maia",
        Xla = "xla",
        Vulkan = "vulkan",
        Metal = "metal",
        Xpu = "xpu",
        Mps = "mps",
        Meta = "meta",
        Hpu = "hpu",
        Ve = "ve",
        Lazy = "lazy",
        Ipu = "ipu",
        Mtia = "mtia",
        PrivateUse1 = "privateuseone",
    }
}

coded_enum! {
    /// How a tensor's elements are stored: densely, or in one of the sparse formats.
    Layout {
        Strided = "strided",
        Sparse = "sparse_coo",
        SparseCsr = "sparse_csr",
        Mkldnn = "_mkldnn",
        SparseCsc = "sparse_csc",
        SparseBsr = "sparse_bsr",
        SparseBsc = "sparse_bsc",
        Jagged = "jagged",
    }
}

coded_enum! {
    /// The order in memory of a dense tensor's axes.
    MemoryFormat {
        Contiguous = "contiguous_format",
        Preserve = "preserve_format",
        ChannelsLast = "channels_last",
        ChannelsLast3d = "channels_last_3d",
    }
}

/// A kind of device, and perhaps which one of that kind.
///
/// ```
/// use constune::{Hash128, mhash, tensor::{Device, DeviceType}};
///
/// const GPU: Device = Device::new(DeviceType::Cuda).with_index(1).unwrap();
/// const KEY: Hash128 = mhash!("relu", GPU);
/// assert_eq!(GPU.to_string(), "cuda:1");
/// assert_ne!(KEY, mhash!("relu", Device::CPU));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Device {
    device_type: DeviceType,
    index: Option<u8>,
}

impl Device {
    /// The CPU, with no index.
    pub const CPU: Self = Self::new(DeviceType::Cpu);

    /// A device of this kind with no index, which PyTorch takes to mean the current one.
    #[must_use]
    pub const fn new(device_type: DeviceType) -> Self {
        Self {
            device_type,
            index: None,
        }
    }

    /// The device of the same kind with this index, or `None` above PyTorch's limit of 127.
    #[must_use]
    pub const fn with_index(mut self, index: usize) -> Option<Self> {
        if index > i8::MAX as usize {
            return None;
        }
        self.index = Some(index as u8);
        Some(self)
    }

    /// The kind of device.
    #[must_use]
    pub const fn device_type(self) -> DeviceType {
        self.device_type
    }

    /// Which device of its kind this is, if it says.
    #[must_use]
    pub const fn index(self) -> Option<usize> {
        match self.index {
            Some(index) => Some(index as usize),
            None => None,
        }
    }
}

const_hash! {
    Device: |device| {
        let index = match device.index {
            Some(index) => index.cast_signed(),
            None => -1,
        };
        Arg(&device.device_type).mhash_argument().combine(Arg(&index).mhash_argument())
    };
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.device_type)?;
        self.index.map_or(Ok(()), |index| write!(f, ":{index}"))
    }
}
