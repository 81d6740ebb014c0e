open Cil_types

type root = Variable of varinfo | Pointee of varinfo | Heap | Loaded | Static
type step = Member of fieldinfo | At of int
type t = { root : root; path : step list; exact : bool }

let key = function
  | Variable v -> (0, v.vid)
  | Pointee v -> (1, v.vid)
  | Heap -> (2, 0)
  | Loaded -> (3, 0)
  | Static -> (4, 0)

let same_root a b = key a = key b

let root_name = function
  | Variable v -> v.vname
  | Pointee v -> "*" ^ v.vname
  | Heap -> "(heap)"
  | Loaded -> "(loaded)"
  | Static -> "(static)"

let same_step a b =
  match (a, b) with Member f, Member g -> Cil_datatype.Fieldinfo.equal f g | At i, At j -> i = j | _ -> false

let rec after prefix path =
  match (prefix, path) with
  | [], rest -> Some rest
  | a :: prefix, b :: path when same_step a b -> after prefix path
  | _ -> None

let is_prefix prefix path = Option.is_some (after prefix path)
let same_path a b = is_prefix a b && is_prefix b a
let equal a b = same_root a.root b.root && a.exact = b.exact && same_path a.path b.path
let is_own = function Variable v -> not v.vformal | Heap -> true | Pointee _ | Loaded | Static -> false
let all_of root = { root; path = []; exact = true }
let somewhere_in root = { root; path = []; exact = false }
let within step part = if part.exact then { part with path = part.path @ [ step ] } else part

let around part =
  match List.rev part.path with
  | At _ :: outer when part.exact -> { part with path = List.rev outer; exact = false }
  | _ -> { part with exact = false }

let shift distance part =
  match (distance, List.rev part.path) with
  | Some 0, _ -> part
  | Some n, At i :: outer when part.exact -> { part with path = List.rev (At (i + n) :: outer) }
  | _ -> around part

let merge parts =
  let rec common a b = match (a, b) with x :: a, y :: b when same_step x y -> x :: common a b | _ -> [] in
  let rec gather = function
    | a :: b :: rest when equal a b -> gather (a :: rest)
    | a :: b :: rest when same_root a.root b.root ->
      gather ({ a with path = common (around a).path (around b).path; exact = false } :: rest)
    | a :: rest -> a :: gather rest
    | [] -> []
  in
  gather (List.stable_sort (fun a b -> compare (key a.root) (key b.root)) parts)

let length size =
  match Option.bind size (fun e -> Cil.constFoldToInt e) with
  | Some n when Z.numbits n < 40 -> Some (Z.to_int n)
  | _ -> None

let members comp =
  let has_bytes f = f.fname <> Cil.missingFieldName && (comp.cstruct || Option.is_some (Layout.size f.ftype)) in
  List.filter has_bytes (Layout.members comp)
let any_kind = "int8"

let rec kinds typ =
  match Compat.shape (Layout.element typ) with
  | Comp comp -> List.sort_uniq compare (List.concat_map (fun f -> kinds f.ftype) (members comp))
  | Void -> [ any_kind ]
  | Fun _ | Opaque -> []
  | _ -> [ Layout.kind typ ]

let may_hold read root =
  let overlaps typ = List.mem any_kind read || List.exists (fun kind -> List.mem kind read) (kinds typ) in
  match root with Variable v -> overlaps v.vtype | Pointee _ | Heap | Loaded | Static -> read <> []

let type_at root path =
  let inside typ step =
    match (Option.map Compat.shape typ, step) with
    | _, Member f -> Some f.ftype
    | Some (Array (cell, _) | Ptr cell), At _ -> Some cell
    | _ -> None
  in
  match root with
  | Variable v | Pointee v -> List.fold_left inside (Some v.vtype) path
  | Heap | Loaded | Static -> None

let is_bounded { root; path; exact } =
  exact || not (Option.fold ~none:true ~some:Scalars.has_flexible_array (type_at root path))

let run count part =
  let outer = around part in
  match (List.rev part.path, Option.map Compat.shape (type_at part.root outer.path)) with
  | _ when not part.exact -> None
  | _ when count = 1 -> Some [ part ]
  | At 0 :: _, Some (Array (_, size)) when length size = Some count -> Some [ { outer with exact = true } ]
  | At _ :: _, _ when 0 <= count && count <= 32 -> Some (List.init count (fun i -> shift (Some i) part))
  | _ -> None

module Known = struct
  module Roots = Map.Make (struct
      type t = int * int

      let compare = compare
    end)

  type nonrec t = step list list Roots.t

  let empty = Roots.empty
  let paths known root = Option.value (Roots.find_opt (key root) known) ~default:[]
  let has paths path = List.exists (fun prefix -> is_prefix prefix path) paths

  let add { root; path; exact } known =
    let old = paths known root in
    if (not exact) || has old path then known
    else Roots.add (key root) (path :: List.filter (fun other -> not (is_prefix path other)) old) known

  let remove { root; path; _ } known =
    match List.filter (fun other -> not (is_prefix path other || is_prefix other path)) (paths known root) with
    | [] -> Roots.remove (key root) known
    | left -> Roots.add (key root) left known

  let covers known { root; path; exact } =
    let paths = paths known root in
    let rec covered path = has paths path || (List.exists (is_prefix path) paths && by_parts path)
    and by_parts path =
      let part step = covered (path @ [ step ]) in
      match Option.map Compat.shape (type_at root path) with
      | Some (Comp comp) ->
        (* Of an inexact part, any member of a union may be the one that is read. *)
        (if comp.cstruct || not exact then List.for_all else List.exists) (fun f -> part (Member f)) (members comp)
      | Some (Array (_, size)) -> (
          match length size with
          | Some n when n <= List.length paths && (n > 0 || exact) -> List.for_all part (List.init n (fun i -> At i))
          | _ -> false)
      | _ -> false
    in
    covered path

  let below known { root; path; _ } =
    if has (paths known root) path then [ [] ] else List.filter_map (after path) (paths known root)

  let inter =
    Roots.merge (fun _ a b ->
        match (a, b) with
        | Some a, Some b when a == b -> Some a
        | Some a, Some b -> (
            let both = List.filter (has b) a in
            match both @ List.filter (fun path -> has a path && not (has both path)) b with
            | [] -> None
            | paths -> Some paths)
        | _ -> None)

  let equal = Roots.equal (fun a b -> a == b || (List.for_all (has a) b && List.for_all (has b) a))
end
