open Cil_types

type 'job stage = {
  program : kernel_function option;
  has_unknown_call : kernel_function -> bool;
  prepare : library:bool -> on_end:(string list -> unit) -> kernel_function -> 'job option;
  code : 'job -> kernel_function list;
  launch : 'job list -> unit;
}

(* Whether a run from the function may say anything of this shard's, or of the runs that do. *)
let concerns (run : Run.t) stage =
  if Share.names run.share = None then fun _ -> true
  else
    let found = Kernel_function.Hashtbl.create 64 in
    let matters kf =
      Share.has run.share (Funcs.name kf)
      || stage.has_unknown_call kf
      || List.exists (Kernel_function.Hashtbl.mem found) (Calls.callees kf)
    in
    let note group =
      if List.exists matters group then List.iter (fun kf -> Kernel_function.Hashtbl.add found kf ()) group
    in
    List.iter note (Calls.groups (Funcs.user_code ()));
    Kernel_function.Hashtbl.mem found

let launch_all stage jobs =
  let short, long =
    List.partition (fun job -> Batches.count_statements (stage.code job) <= Tunables.short_eva_run) jobs
  in
  let size = Tunables.eva_runs_together in
  List.iter stage.launch
    (if List.length short < 2 * size then Batches.chunks 1 jobs else Batches.chunks 1 long @ Batches.chunks size short)

(* A few functions of a large program are not worth a run of all of it: WP proves their guards for every caller. *)
let is_worth_a_run (scope : Scope.t) main =
  let reached = Calls.closure [ main ] in
  Funcs.is_user_code main
  && List.exists (fun f -> List.memq f scope.functions) reached
  && Batches.count_statements reached
     <= Tunables.largest_program ~scope:(Batches.count_statements (Calls.closure scope.functions))

let uncalled groups =
  let called_from_outside group =
    List.filter (fun callee -> not (List.memq callee group)) (List.concat_map Calls.callees group)
  in
  let called = Kernel_function.Set.of_list (List.concat_map called_from_outside groups) in
  List.filter (fun group -> not (List.exists (fun kf -> Kernel_function.Set.mem kf called) group)) groups

let start (run : Run.t) (eva : Plan.eva) stage =
  let settled = Hashtbl.create 64 and concerns = concerns run stage in
  let in_scope = Kernel_function.Set.of_list run.scope.functions in
  let is_left kf =
    Kernel_function.Set.mem kf in_scope && concerns kf
    && not (Hashtbl.mem settled (Funcs.name kf) || Funcs.is_generated kf)
  in
  let rec wave ~library entries =
    let waiting = ref (List.length entries) in
    let on_end entered =
      List.iter (fun name -> Hashtbl.replace settled name ()) entered;
      decr waiting;
      if !waiting = 0 then next_wave ()
    in
    launch_all stage (List.filter_map (stage.prepare ~library ~on_end) entries)
  and next_wave () =
    let groups = List.filter (( <> ) []) (List.map (List.filter is_left) run.scope.groups) in
    wave ~library:true (List.map List.hd (uncalled groups))
  in
  let is_wanted entry = eva.entry <> None || is_worth_a_run run.scope entry in
  match stage.program with
  | Some entry when is_wanted entry && (concerns entry || Share.has_the_rest run.share) ->
    wave ~library:false [ entry ]
  | _ -> next_wave ()
