let has_proc = Sys.file_exists "/proc/self/stat"
let chunk = Bytes.create 16384

(* The words of one of the process's files: see proc(5). A process that is gone has none. *)
let words ?(after = fun _ -> 0) pid name =
  match Unix.openfile (Printf.sprintf "/proc/%d/%s" pid name) [ O_RDONLY; O_CLOEXEC ] 0 with
  | exception Unix.Unix_error _ -> []
  | file ->
    let length = try Unix.read file chunk 0 (Bytes.length chunk) with Unix.Unix_error _ -> 0 in
    Unix.close file;
    let text = Bytes.sub_string chunk 0 length in
    String.split_on_char ' ' (Basics.one_line (Str.string_after text (after text)))

(* From the state on. The command's name comes before it, and may hold spaces and parentheses. *)
let stat pid = words pid "stat" ~after:(fun text -> Option.fold ~none:0 ~some:succ (String.rindex_opt text ')'))

(* Parents come first, so a child that is reaped during a reading is not counted twice. *)
let rec members pid =
  let children = List.filter_map int_of_string_opt (words pid (Printf.sprintf "task/%d/children" pid)) in
  pid :: List.concat_map members children

let ticks_per_second = 100.

let seconds pid =
  (* utime, stime, cutime and cstime *)
  let ticks pid = List.map int_of_string (List.filteri (fun field _ -> 11 <= field && field <= 14) (stat pid)) in
  if has_proc then float (List.fold_left ( + ) 0 (List.concat_map ticks (members pid))) /. ticks_per_second
  else Unix.gettimeofday ()

type activity = Runnable | Blocked of (int * int) list

let rec switches = function
  | ("voluntary_ctxt_switches:" | "nonvoluntary_ctxt_switches:") :: count :: rest ->
    Option.value (int_of_string_opt count) ~default:0 + switches rest
  | _ :: rest -> switches rest
  | [] -> 0

let activity pid =
  let all = members pid and is_runnable pid = List.nth_opt (stat pid) 0 = Some "R" in
  if (not has_proc) || List.exists is_runnable all then Runnable
  else Blocked (List.map (fun pid -> (pid, switches (words pid "status"))) all)

let kill_descendants pid =
  List.iter (fun pid -> try Unix.kill pid Sys.sigkill with Unix.Unix_error _ -> ()) (List.tl (members pid))
