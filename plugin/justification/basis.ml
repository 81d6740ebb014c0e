open Cil_types
module Table = Kernel_function.Hashtbl

type t = { own : string; deep : string }

let on_target parts = Sha256.of_parts (Load.configuration () :: parts)

(* A call through a pointer, or one that hands a pointer over, may reach any function whose address is taken. *)
let may_call_anything kf =
  let is_open stmt =
    match Calls.of_stmt stmt with
    | Some call -> Calls.targets stmt = [] || List.exists Calls.is_function_pointer call.args
    | None -> false
  in
  List.exists is_open (Funcs.statements kf)

let of_functions scope =
  let is_axiom = function Dlemma (_, _, _, p, _, _) -> p.tp_kind = Admit | _ -> false in
  let axioms = Fingerprint.of_annotations (List.filter is_axiom (Funcs.user_annotations ())) in
  let behaviours = Table.create 64 and below = Table.create 64 in
  let behaviour kf = Table.memo behaviours kf Fingerprint.behaviour in
  let of_all functions = List.sort_uniq compare (List.map behaviour functions) in
  let pointed_to =
    lazy
      (let taken = List.filter (fun kf -> Addresses.as_parsed (Kernel_function.get_vi kf)) (Funcs.user_code ()) in
       Sha256.of_parts (of_all (Calls.closure taken)))
  in
  let note group =
    let callees = List.filter_map (Table.find_opt below) (List.concat_map Calls.callees group) in
    let unknown = if List.exists may_call_anything group then Lazy.force pointed_to else "" in
    let digest = Sha256.of_parts ((unknown :: of_all group) @ List.sort_uniq compare callees) in
    List.iter (fun kf -> Table.replace below kf digest) group
  in
  List.iter note (Calls.groups (Calls.closure scope));
  fun kf -> { own = on_target [ behaviour kf ]; deep = on_target [ behaviour kf; Table.find below kf; axioms ] }

let user_globals () = List.filter (fun g -> not (Place.in_libc (Cil_datatype.Global.loc g))) (Ast.get ()).globals
let of_declarations () = on_target [ Fingerprint.of_globals (user_globals ()) ]

let declared_at loc =
  let is_there other = Place.is_known loc && Place.of_loc other = Place.of_loc loc in
  match List.filter (fun a -> is_there (Funcs.annotation_loc a)) (Funcs.user_annotations ()) with
  | _ :: _ as annotations -> (
      match List.filter (fun a -> Compat.nested_annotations a = []) annotations with
      | [] -> Some (Fingerprint.of_annotations annotations)
      | inner -> Some (Fingerprint.of_annotations inner))
  | [] -> None

let of_finding (finding : Finding.t) =
  match (finding.kind, finding.owner) with
  | (Bodiless_callee | Bodiless_callee_without_frame), _ ->
    Option.map Fingerprint.contract (Option.bind finding.detail Funcs.find_opt)
  | _, Some _ -> None
  | _, None -> Option.map (fun digest -> on_target [ digest ]) (declared_at finding.loc)
