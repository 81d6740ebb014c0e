open Cil_types

type destination = Label of stmt | After_break | Next_turn | Caller

(* The routes that jumped, and wait for the run to reach their destination. *)
type jumps = (destination * Route.route) list ref

let most_routes = 24
let returned : Sym.loc = { root = Returned; path = [] }
let unsupported why = raise (Sym.Unsupported why)
let is_same a b = match (a, b) with Label x, Label y -> x == y | Label _, _ | _, Label _ -> false | _ -> a = b
let jump (jumps : jumps) destination routes = jumps := !jumps @ List.map (fun route -> (destination, route)) routes

let arrivals (jumps : jumps) destination =
  let here, later = List.partition (fun (other, _) -> is_same other destination) !jumps in
  jumps := later;
  List.map snd here

let call (setting : Run_log.setting) route ({ result; callee; args } : Compat.call) =
  match callee with
  | Indirect _ -> unsupported "it calls through a function pointer"
  | Direct v when Funcs.never_returns (Globals.Functions.get v) ->
    C_values.oblige setting route (Bool false);
    []
  | Direct v -> (
      let callee = Globals.Functions.get v in
      let formals = Kernel_function.get_formals callee and typ = Kernel_function.get_return_type callee in
      if List.compare_lengths formals args <> 0 then unsupported ("it calls the variadic function " ^ v.vname);
      let arguments = List.map2 (fun formal e -> (formal, C_values.argument setting route e)) formals args in
      let after = Call_site.perform setting { callee; arguments; before = route } in
      let deliver lval route (source : Run_log.argument) =
        C_values.store setting route (C_values.location setting route lval) (Cil.typeOfLval lval) source
      in
      (* Each choice of a pointer gets a route of its own. *)
      let rec choices route : Sym.t -> _ = function
        | Ite (c, a, b) -> choices (Route.branch route c) a @ choices (Route.branch route (Sym.not_ c)) b
        | pointer -> [ (route, pointer) ]
      in
      match (result, C_types.sort typ) with
      | None, _ -> [ after ]
      | Some lval, None -> [ deliver lval after (Object returned) ]
      | Some lval, Some Pointer ->
        List.map
          (fun (route, pointer) -> deliver lval route (Value pointer))
          (choices after (Route.read after returned Pointer))
      | Some lval, Some sort ->
        [
          deliver lval after
            (Value (C_values.convert after ~from:typ (Cil.typeOfLval lval) (Route.read after returned sort)));
        ])

let instruction setting instr route =
  match (Compat.call_of_instr instr, instr) with
  | Some found, _ -> call setting route found
  | None, Set (lval, e, _) ->
    let source = C_values.argument setting route e in
    [ C_values.store setting route (C_values.location setting route lval) (Cil.typeOfLval lval) source ]
  | None, Local_init (v, AssignInit init, _) ->
    [ C_values.initialise setting route (C_types.variable v) v.vtype init ]
  | None, Asm _ -> unsupported "it holds inline assembly"
  | None, _ -> [ route ]

let take (setting : Run_log.setting) test guard (route : Route.route) =
  let is_taken = guard <> Sym.Bool false && Oracle.is_feasible (guard :: route.facts) in
  setting.log.arms <- { test; is_taken; facts = guard :: route.facts } :: setting.log.arms;
  if is_taken then [ Route.branch route guard ] else []

(* Routes are joined when nothing is lost by it: they differ only by tests on the function's inputs. *)
let join (setting : Run_log.setting) stmt ~(from : Route.route) routes =
  let definition = Kernel_function.get_definition setting.kf in
  let is_pointer v = match Compat.shape v.vtype with Ptr _ -> true | _ -> false in
  let pointers route =
    List.map
      (fun v -> Route.read route (C_types.variable v) Pointer)
      (List.filter is_pointer (definition.sformals @ definition.slocals))
  in
  let is_plain (route : Route.route) =
    List.for_all
      (fun fact -> Sym.is_initial fact && List.memq fact route.guards)
      (Route.added route.facts ~since:from.facts)
    && pointers route = pointers (List.hd routes)
  in
  (* The guesses for a loop or a recursion come from the separate routes. *)
  let repeats =
    Kernel_function.stmt_in_loop setting.kf stmt || List.memq setting.kf (Calls.closure (Calls.callees setting.kf))
  in
  if List.length routes > 1 && (not repeats) && List.for_all is_plain routes then [ Route.merge routes ] else routes

let rec statement (setting : Run_log.setting) jumps routes stmt =
  let routes = routes @ arrivals jumps (Label stmt) in
  let routes = if List.length routes > most_routes then [ Route.merge routes ] else routes in
  let check route p =
    let p = Route.evaluate Sym.now route p in
    if p <> Bool false then C_values.oblige setting route p
  in
  List.iter (fun route -> List.iter (check route) (Written_spec.assertions stmt)) routes;
  let leave destination routes =
    jump jumps destination routes;
    []
  in
  match stmt.skind with
  | Instr instr -> List.concat_map (instruction setting instr) routes
  | Return (None, _) -> leave Caller routes
  | Return (Some e, _) ->
    leave Caller
      (List.map
         (fun route -> C_values.store setting route returned (Cil.typeOf e) (C_values.argument setting route e))
         routes)
  | Goto (target, _) -> leave (Label !target) routes
  | Break _ -> leave After_break routes
  | Continue _ -> leave Next_turn routes
  | Block inner -> block setting jumps routes inner
  | UnspecifiedSequence parts ->
    List.fold_left (fun routes (part, _, _, _, _) -> statement setting jumps routes part) routes parts
  | If (e, yes, no, _) -> (
      let tested = List.map (fun route -> (route, C_values.condition setting route e)) routes in
      let arm number side =
        List.concat_map (fun (route, guard) -> take setting (stmt.sid, number) (side guard) route) tested
      in
      let first = block setting jumps (arm 0 Fun.id) yes in
      let all = first @ block setting jumps (arm 1 Sym.not_) no in
      match routes with [ from ] -> join setting stmt ~from all | _ -> all)
  | Switch (e, body, cases, _) -> switch setting jumps routes stmt e body cases
  | Loop (_, body, _, _, _) ->
    if List.compare_length_with routes 0 = 0 then [] else loop setting jumps (Route.merge routes) stmt body
  | _ -> unsupported "it uses exceptions"

and block setting jumps routes body = List.fold_left (statement setting jumps) routes body.bstmts

and switch setting jumps routes stmt e body cases =
  let inner = ref [] and has_default case = List.exists (function Default _ -> true | _ -> false) case.labels in
  let dispatch route =
    let value = C_values.value setting route e in
    let selects case =
      Sym.disj
        (List.filter_map
           (function Case (c, _) -> Some (Sym.eq value (C_values.value setting route c)) | _ -> None)
           case.labels)
    in
    let otherwise = Sym.not_ (Sym.disj (List.map selects cases)) in
    let guard case = if has_default case then Sym.disj [ selects case; otherwise ] else selects case in
    List.iter (fun case -> jump inner (Label case) (take setting (stmt.sid, case.sid) (guard case) route)) cases;
    if List.exists has_default cases then [] else take setting (stmt.sid, -1) otherwise route
  in
  let unmatched = List.concat_map dispatch routes in
  let through = block setting inner [] body in
  let all = arrivals inner After_break @ through @ unmatched in
  jumps := !jumps @ !inner;
  match routes with [ from ] -> join setting stmt ~from all | _ -> all

and loop setting jumps entry stmt body =
  let turn setting head =
    let inner = ref [] in
    let through = block setting inner [ head ] body in
    let backs = through @ arrivals inner Next_turn in
    (backs, !inner)
  in
  let inner = ref (Loop_summary.run setting stmt turn entry) in
  let after = arrivals inner After_break in
  jumps := !jumps @ !inner;
  after

let run (setting : Run_log.setting) facts =
  let jumps = ref [] in
  let through = block setting jumps [ Route.start facts ] (Kernel_function.get_definition setting.kf).sbody in
  let returns = arrivals jumps Caller in
  if !jumps <> [] then unsupported "it jumps backwards, or into a loop";
  returns @ through
