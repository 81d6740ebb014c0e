//! Where a target's C library departs from glibc on x86-64. A target without Linux has newlib.

use crate::session::target::libc::{Departures, limits};
use crate::session::target::machine::{Arch, Machine};

/// What Frama-C's headers read from its description of the machine.
const NEWLIB_PARAMETERS: &str =
    "BUFSIZ=1024 FOPEN_MAX=20 FILENAME_MAX=1024 L_tmpnam=1024 TMP_MAX=26 PATH_MAX=1024 TIME_T=__INT_LEAST64_T";

/// Where newlib's error numbers are not Linux's.
const NEWLIB_ERRORS: &str = "ENOMSG=35 EIDRM=36 EDEADLK=45 ENOLCK=46 EMULTIHOP=74 EBADMSG=77 ENOSYS=88 ENOTEMPTY=90 \
    ENAMETOOLONG=91 ELOOP=92 EAFNOSUPPORT=106 EPROTOTYPE=107 ENOTSOCK=108 ENOPROTOOPT=109 EADDRINUSE=112 \
    ECONNABORTED=113 ENETUNREACH=114 ENETDOWN=115 ETIMEDOUT=116 EHOSTDOWN=117 EHOSTUNREACH=118 EINPROGRESS=119 \
    EALREADY=120 EDESTADDRREQ=121 EMSGSIZE=122 EPROTONOSUPPORT=123 EADDRNOTAVAIL=125 ENETRESET=126 EISCONN=127 \
    ENOTCONN=128 EDQUOT=132 ESTALE=133 ENOTSUP=134 EILSEQ=138 EOVERFLOW=139 ECANCELED=140 ENOTRECOVERABLE=141 \
    EOWNERDEAD=142";

pub fn departures(machine: &Machine) -> Departures {
    let (mut found, pair) = (Departures::default(), |name: &str, value: &str| (name.to_owned(), value.to_owned()));
    // Frama-C spells these for an int of 32 bits.
    if machine.pointer == 2 {
        found.machdep.extend(["__FC_INT_MIN", "__FC_SHRT_MIN"].map(|name| pair(name, "(-32767 - 1)")));
        found.machdep.push(pair("__FC_USHRT_MAX", "65535U"));
        for (name, int) in machine.integers.iter().filter(|(name, _)| name.ends_with("16")) {
            let (min, max) = limits(*int);
            found.stdint.push((format!("{name}_MAX"), max));
            found.stdint.extend((!int.unsigned).then(|| (format!("{name}_MIN"), min)));
        }
    }
    if !machine.linux {
        let items =
            NEWLIB_PARAMETERS.split(' ').chain(NEWLIB_ERRORS.split(' ')).filter_map(|item| item.split_once('='));
        found.machdep.extend(items.map(|(name, value)| pair(&format!("__FC_{name}"), value)));
        found.time.push(pair("CLOCKS_PER_SEC", "100"));
        found.limits.push(pair("MB_LEN_MAX", "1"));
    }
    found.machdep.extend((!machine.layout.little_endian).then(|| pair("__FC_BYTE_ORDER", "__BIG_ENDIAN")));
    found.machdep.extend(machine.layout.char_is_unsigned.then(|| pair("__CHAR_UNSIGNED__", "1")));
    if !machine.arch.is_some_and(|arch| arch.is_x86() || arch == Arch::Avr8) {
        let names = "MANT_DIG DIG MIN_EXP MIN_10_EXP MAX_EXP MAX_10_EXP MAX MIN EPSILON".split(' ');
        found.float.extend(names.map(|name| (format!("LDBL_{name}"), format!("__LDBL_{name}__"))));
    }
    found
}
