//! Running a program on Windows. The program and its children are put in a job object, the Windows
//! mechanism for limiting, measuring and killing a group of processes together.

use std::collections::HashMap;
use std::ffi::c_void;
use std::fs::File;
use std::io;
use std::os::windows::fs::FileExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::thread::sleep;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HANDLE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_INFORMATION,
    PROCESS_VM_READ, WaitForSingleObject,
};

use crate::files::walk::has_extension;
use crate::judge::system::exit::MAX_PROCESSES;
use crate::judge::system::launch::PORTABLE_STACK;
use crate::judge::{ByteSize, SolverLimits, Usage};

/// How much memory a job may allocate (commit) beyond its memory limit. As on an online judge, the
/// limit applies only to memory that the program touches, so a large but mostly unused array must
/// still fit.
const UNTOUCHED_MEMORY: ByteSize = ByteSize::mib(4096);
/// How long to wait for killed processes to exit. Their folder cannot be removed until they do.
const MAX_WAIT_FOR_KILLED: Duration = Duration::from_secs(2);
/// Windows reports CPU time in ticks of 100 ns.
const NANOS_PER_TICK: u64 = 100;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// Resumes a whole process. The standard library gives no handle of the first thread, which
    /// `ResumeThread` would need.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// Turns off the dialogs for a crash and for a missing DLL. Child processes inherit the setting.
pub fn prepare_process() {
    // SAFETY: the call takes no pointer.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// Sets the stack size of a built `.exe` by patching `SizeOfStackReserve` in its PE header. Unlike
/// a linker flag, this works with every linker.
pub fn set_stack_size(built: &Path) -> io::Result<()> {
    /// The file offset of `e_lfanew`, which points to the PE header.
    const HEADER_POINTER_OFFSET: u64 = 0x3c;
    /// The offset of `SizeOfStackReserve` within the PE header.
    const STACK_RESERVE_OFFSET: u64 = 96;
    if !has_extension(built, "exe") {
        return Ok(());
    }

    let file = File::options().read(true).write(true).open(built)?;
    let mut header = [0; 4];
    let mut signature = [0; 4];
    file.seek_read(&mut header, HEADER_POINTER_OFFSET)?;
    let header = u32::from_le_bytes(header).into();
    file.seek_read(&mut signature, header)?;
    if signature == *b"PE\0\0" {
        let size = PORTABLE_STACK.as_bytes() as u32;
        file.seek_write(&size.to_le_bytes(), header + STACK_RESERVE_OFFSET)?;
    }
    Ok(())
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with its variable-length array sized for `MAX_PROCESSES`.
#[repr(C)]
struct ProcessIds {
    _assigned: u32,
    listed: u32,
    ids: [usize; MAX_PROCESSES],
}

/// A running program with its children. They are killed when this is dropped or when baem exits.
pub struct JobObject {
    job: OwnedHandle,
    /// The process that baem started.
    first: Child,
    /// Handles to the job's other processes, by id. An open handle keeps a process's memory
    /// counters readable after it exits.
    others: HashMap<u32, OwnedHandle>,
    peak_memory: ByteSize,
}

impl JobObject {
    pub fn spawn(command: &mut Command, limits: SolverLimits) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and nothing else owns the new handle.
        let job = unsafe { owned(CreateJobObjectW(null(), null())) }?;
        let mut rules = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        rules.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        let committed = limits.memory.as_bytes() + UNTOUCHED_MEMORY.as_bytes();
        rules.JobMemoryLimit = committed.try_into().unwrap_or(usize::MAX);
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&rules);
        let rules = (&raw const rules).cast();

        // SAFETY: the pointer and the size describe the struct that this information class expects.
        checked(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, rules, size as u32)
        })?;

        // Start the program suspended, so that it cannot spawn a child before it joins the job. A
        // new process group keeps Ctrl-C from reaching it.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let tree = Self {
            job,
            first: command.spawn()?,
            others: HashMap::new(),
            peak_memory: ByteSize::default(),
        };

        let job = tree.job.as_raw_handle();
        let first = tree.first.as_raw_handle();
        // SAFETY: `tree` keeps both handles open.
        checked(unsafe { AssignProcessToJobObject(job, first) })?;
        // SAFETY: `tree` keeps the handle open.
        match unsafe { NtResumeProcess(first) } {
            // A non-negative `NTSTATUS` means success.
            0.. => Ok(tree),
            status => Err(io::Error::from_raw_os_error(status)),
        }
    }

    /// Waits up to `pause` for the program to end, and tells whether it has ended.
    pub fn wait(&self, pause: Duration) -> io::Result<bool> {
        let millis = pause.as_micros().div_ceil(1000) as u32;
        // SAFETY: `self` keeps the handle open.
        Ok(unsafe { WaitForSingleObject(self.first.as_raw_handle(), millis) } != WAIT_TIMEOUT)
    }

    /// Returns the CPU time of the whole job, and the highest peak working set among its processes.
    pub fn sample(&mut self, wall: Duration) -> Usage {
        // SAFETY: the result type is the struct for this class, and it holds only integers.
        let list: ProcessIds = unsafe { self.query(JobObjectBasicProcessIdList) };
        for id in list.ids.into_iter().take(list.listed as usize).map(|id| id as u32) {
            if id != self.first.id() && !self.others.contains_key(&id) {
                let rights = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ;
                // SAFETY: the call takes no pointer, and nothing else owns the new handle.
                let opened = unsafe { owned(OpenProcess(rights, 0, id)) };
                self.others.extend(opened.map(|process| (id, process)));
            }
        }

        let others = self.others.values().map(AsRawHandle::as_raw_handle);
        for process in others.chain([self.first.as_raw_handle()]) {
            let mut counters = PROCESS_MEMORY_COUNTERS::default();
            let size = size_of_val(&counters) as u32;
            // SAFETY: the handle is open, and `size` is the size of `counters`. If the call fails,
            // `counters` stays zero.
            unsafe { K32GetProcessMemoryInfo(process, &mut counters, size) };
            let peak = ByteSize::bytes(counters.PeakWorkingSetSize as u64);
            self.peak_memory = self.peak_memory.max(peak);
        }

        let totals = self.totals();
        let ticks = (totals.TotalUserTime + totals.TotalKernelTime).unsigned_abs();
        Usage { cpu: Duration::from_nanos(ticks * NANOS_PER_TICK), wall, memory: self.peak_memory }
    }

    /// Kills any remaining processes, and returns the exit status and the final usage.
    pub fn end(&mut self, wall: Duration) -> io::Result<(ExitStatus, Usage)> {
        let usage = self.sample(wall);
        self.kill();
        Ok((self.first.wait()?, usage))
    }

    fn kill(&mut self) {
        // SAFETY: `self` keeps the handle open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        // Also kill the first process directly, in case assigning it to the job failed.
        self.first.kill().ok();
        let start = Instant::now();
        while self.totals().ActiveProcesses > 0 && start.elapsed() < MAX_WAIT_FOR_KILLED {
            sleep(Duration::from_millis(1));
        }
    }

    /// Returns the job's total CPU time and its process counts.
    fn totals(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        // SAFETY: the result type is the struct for this class, and it holds only integers.
        unsafe { self.query(JobObjectBasicAccountingInformation) }
    }

    /// Reads one class of information about the job. What the call does not fill in is zero.
    ///
    /// # Safety
    ///
    /// Every bit pattern must be a valid `T`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: the caller guarantees that every bit pattern is a valid `T`.
        let mut info: T = unsafe { std::mem::zeroed() };
        let info_pointer = (&raw mut info).cast::<c_void>();
        let size = size_of::<T>() as u32;
        // SAFETY: the pointer is valid for `size` bytes, and the last argument may be null.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                info_pointer,
                size,
                null_mut(),
            )
        };
        info
    }
}

impl Drop for JobObject {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Takes ownership of `handle`. If it is null, returns the error of the last Windows call.
///
/// # Safety
///
/// `handle` must be null, or open and owned by nothing else.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    checked((!handle.is_null()).into())?;
    // SAFETY: the handle is not null, and the caller guarantees that it is open and has no other
    // owner.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Turns the `BOOL` that a Windows call returns into a result.
fn checked(succeeded: i32) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
