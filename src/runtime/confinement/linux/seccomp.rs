//! The system calls that a child may not make, as a classic BPF program: see seccomp(2).

use super::{landlock, syscalls};
use nix::libc::{self, c_int, c_long, sock_filter};
use nix::libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
use nix::libc::{EACCES, ENOSYS, ENOTTY, EPERM};

/// `AUDIT_ARCH_X86_64` or `AUDIT_ARCH_AARCH64`. Another instruction set numbers its calls differently.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };

/// The lists below were drawn from the calls up to this one, of Linux 5.17. Later ones, such as `fchmodat2` and
/// `setxattrat`, and those of the x32 ABI look unimplemented, and C libraries then use the older ones.
const LAST_KNOWN_CALL: u32 = 450;

const NETWORK: &[c_long] = &[libc::SYS_socket, libc::SYS_connect, libc::SYS_bind];

/// Operations on a ring, opening a socket among them, would pass by this filter.
const IO_URING: &[c_long] = &[libc::SYS_io_uring_setup, libc::SYS_io_uring_enter, libc::SYS_io_uring_register];

/// Landlock does not govern a file's mode, owner, times or extended attributes, and a filter cannot see which file is meant.
const FILE_ATTRIBUTES: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];
#[cfg(target_arch = "x86_64")]
const OLDER_FILE_ATTRIBUTES: &[c_long] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
#[cfg(target_arch = "aarch64")]
const OLDER_FILE_ATTRIBUTES: &[c_long] = &[];

/// Ways to other processes' data that need no path: System V and POSIX IPC, keyrings, tracing and the kernel's log.
const SHARED_STATE: &[c_long] = &[
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_perf_event_open,
    libc::SYS_bpf,
    libc::SYS_syslog,
    libc::SYS_open_by_handle_at,
];

/// The requests that only ask, or that change only the descriptor. Others change a file through a read-only one, as
/// `chattr` does, or type into a terminal.
const HARMLESS_IOCTLS: &[u32] = &[
    libc::TCGETS as u32,
    libc::TCGETS2 as u32,
    libc::TIOCGWINSZ as u32,
    libc::FIONREAD as u32,
    libc::FIONBIO as u32,
    libc::FIOCLEX as u32,
    libc::FIONCLEX as u32,
];

/// Each with the position of its flags.
#[cfg(target_arch = "x86_64")]
const OPENS: &[(c_long, u32)] = &[(libc::SYS_open, 1), (libc::SYS_openat, 2)];
#[cfg(target_arch = "aarch64")]
const OPENS: &[(c_long, u32)] = &[(libc::SYS_openat, 2)];

const F_SETOWN_EX: u32 = 15;
const SOCK_TYPE_MASK: u32 = 0xf;

/// Stands for the child's process id, which is not known before the fork.
const OWN_PID: u32 = 0x7fff_fff0;

/// Offsets in `struct seccomp_data`. An argument's is that of its low half, which is all that the kernel reads of an `int`.
const CALL_AT: u32 = 0;
const ARCHITECTURE_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

/// Skips `if_true` or `if_false` instructions.
fn jump(test: u32, k: u32, if_true: usize, if_false: usize) -> sock_filter {
    sock_filter { jt: if_true as u8, jf: if_false as u8, ..statement(BPF_JMP | test, k) }
}

fn fail(errno: c_int) -> sock_filter {
    statement(BPF_RET, libc::SECCOMP_RET_ERRNO | errno.cast_unsigned())
}

/// Holds when the argument at `position`, masked, is one of the values.
struct Argument<'a> {
    position: u32,
    mask: u32,
    values: &'a [u32],
}

fn argument(position: u32, values: &[u32]) -> Argument<'_> {
    Argument { position, mask: u32::MAX, values }
}

/// Between two rules, the accumulator holds the call's number.
pub struct Filter(Vec<sock_filter>);

impl Filter {
    /// `landlock_abi` is 0 without Landlock.
    pub fn new(landlock_abi: u32, is_untrusted: bool) -> Self {
        let mut filter = Self(vec![
            load(ARCHITECTURE_AT),
            jump(BPF_JEQ, ARCHITECTURE, 1, 0),
            statement(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS),
            load(CALL_AT),
            jump(BPF_JGT, LAST_KNOWN_CALL, 0, 1),
            fail(ENOSYS),
        ]);
        filter.refuse_network();
        filter.refuse(&[FILE_ATTRIBUTES, OLDER_FILE_ATTRIBUTES, SHARED_STATE].concat(), EPERM);
        filter.refuse_unless(libc::SYS_ioctl, argument(1, HARMLESS_IOCTLS), ENOTTY);
        filter.refuse_unless(libc::SYS_prlimit64, argument(0, &[0]), EPERM);
        if (1..landlock::ABI_WITH_TRUNCATE).contains(&landlock_abi) {
            filter.refuse_truncation_by_name();
        }
        if is_untrusted {
            // Killing its process group must end all that it started.
            filter.refuse(&[libc::SYS_setsid, libc::SYS_setpgid], EPERM);
        }
        // Frama-C must signal its workers, whose numbers no filter can know.
        if is_untrusted && landlock_abi < landlock::ABI_WITH_SIGNALS {
            filter.refuse_signals_to_others();
        }
        filter.0.push(statement(BPF_RET, libc::SECCOMP_RET_ALLOW));
        filter
    }

    /// Frama-C talks to its workers over socket pairs. One for datagrams could send to any named socket.
    fn refuse_network(&mut self) {
        self.refuse(NETWORK, EACCES);
        self.refuse(IO_URING, ENOSYS);
        let connected = [libc::SOCK_STREAM as u32, libc::SOCK_SEQPACKET as u32];
        self.refuse_unless(libc::SYS_socketpair, argument(0, &[libc::AF_UNIX as u32]), EACCES);
        self.refuse_unless(libc::SYS_socketpair, Argument { mask: SOCK_TYPE_MASK, ..argument(1, &connected) }, EACCES);
    }

    /// `O_TRUNC` empties even a file that is not opened for writing. The flags of `openat2` are out of a filter's sight.
    fn refuse_truncation_by_name(&mut self) {
        self.refuse(&[libc::SYS_truncate], EACCES);
        self.refuse(&[libc::SYS_openat2], ENOSYS);
        let (truncates, mode) = (libc::O_TRUNC as u32, (libc::O_WRONLY | libc::O_RDWR) as u32);
        for &(call, position) in OPENS {
            let values = &[truncates, truncates | mode];
            self.refuse_if(call, Argument { position, mask: truncates | mode, values }, EACCES);
        }
    }

    /// The first process and the whole group stay within reach. A descriptor's owner gets SIGIO.
    fn refuse_signals_to_others(&mut self) {
        let senders =
            [libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo];
        senders.into_iter().for_each(|call| self.refuse_unless(call, argument(0, &[0, OWN_PID]), EPERM));
        self.refuse(&[libc::SYS_pidfd_send_signal], EPERM);
        self.refuse_if(libc::SYS_fcntl, argument(1, &[libc::F_SETOWN as u32, F_SETOWN_EX]), EPERM);
    }

    fn refuse(&mut self, calls: &[c_long], errno: c_int) {
        self.0.extend(calls.iter().flat_map(|&call| [jump(BPF_JEQ, call as u32, 0, 1), fail(errno)]));
    }

    fn refuse_if(&mut self, call: c_long, argument: Argument, errno: c_int) {
        self.branch(call, argument, [statement(BPF_JMP | libc::BPF_JA, 1), fail(errno)]);
    }

    fn refuse_unless(&mut self, call: c_long, argument: Argument, errno: c_int) {
        self.branch(call, argument, [fail(errno), statement(BPF_JMP | libc::BPF_JA, 0)]);
    }

    /// For this call, goes on at the second of `outcomes` if the argument has one of its values, and else at the first.
    fn branch(&mut self, call: c_long, Argument { position, mask, values }: Argument, outcomes: [sock_filter; 2]) {
        let mut body = vec![load(ARGUMENTS_AT + 8 * position), statement(BPF_ALU | BPF_AND, mask)];
        body.extend(values.iter().enumerate().map(|(index, &value)| jump(BPF_JEQ, value, values.len() - index, 0)));
        body.extend(outcomes);
        body.push(load(CALL_AT));
        self.0.push(jump(BPF_JEQ, call as u32, 0, body.len()));
        self.0.extend(body);
    }

    /// Runs in the child.
    pub fn impose(&mut self) -> nix::Result<()> {
        let own_pid = nix::unistd::getpid().as_raw().cast_unsigned();
        self.0
            .iter_mut()
            .filter(|instruction| instruction.k == OWN_PID)
            .for_each(|instruction| instruction.k = own_pid);
        syscalls::seccomp_install(&self.0)
    }
}
