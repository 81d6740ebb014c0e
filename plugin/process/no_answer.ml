type t = Gave_up | Out_of_steps | Out_of_time | Failed of string

let z3_steps = Str.regexp {|:rlimit-count +\([0-9]+\)|}
let cvc_steps = Str.regexp {|resourceUnitsUsed[,= ]+\([0-9]+\)|}

(* From 2.6.1, Alt-Ergo tells its step limit from giving up only by this count. *)
let alt_ergo_steps = Str.regexp {|I don't know.*(\([0-9]+\) steps)|}

let spent_its_steps ~steps output =
  let counted pattern =
    match Str.search_forward pattern output 0 with
    | _ ->
      Option.fold ~none:true ~some:(fun used -> used >= steps) (int_of_string_opt (Str.matched_group 1 output))
    | exception Not_found -> false
  in
  counted z3_steps || counted cvc_steps || counted alt_ergo_steps
  || List.exists
    (fun part -> Basics.contains ~part output)
    [ "RESOURCEOUT"; "teps limit reached"; "Step_limit_reached" ]

(* Some provers catch the signal or watch the clock, and then say "unknown". *)
let says_timeout output =
  let pattern = Str.regexp_case_fold {|^timeout\|reason-unknown "?timeout\|interrupted by timeout\|: ?Timeout|} in
  match Str.search_forward pattern output 0 with _ -> true | exception Not_found -> false

let was_interrupted output =
  List.exists (fun part -> Basics.contains ~part output) [ "interrupted"; "canceled"; "memout"; "out of memory" ]

let explain ~steps ~(said : t option) output (status : Unix.process_status) =
  match (said, status) with
  | _, WSIGNALED signal when signal = Sys.sigxcpu || signal = Sys.sigkill -> Out_of_time
  | _ when says_timeout output -> Out_of_time
  | _ when spent_its_steps ~steps output -> Out_of_steps
  | Some Gave_up, WSIGNALED signal -> Failed ("it was killed by " ^ Signal_names.describe signal)
  | Some Gave_up, _ when was_interrupted output -> Failed "it was interrupted"
  | Some reason, _ -> reason
  | None, _ when Basics.contains ~part:"timeout" output -> Out_of_time
  | None, _ ->
    let words = Basics.one_line output in
    Failed ("it gave no answer: " ^ String.sub words 0 (min 200 (String.length words)))
