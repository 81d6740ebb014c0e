open Cil_types

type initialiser = Values of init | Units of Z.t list

let initialiser (info : initinfo) = Option.map (fun init -> Values init) info.init

let literal e =
  match e.enode with
  | Const (CStr text) ->
    Some (Cil.charType, List.map (fun c -> Z.of_int (Char.code c)) (List.of_seq (String.to_seq text)))
  | Const (CWStr units) -> Some (Cil.theMachine.wcharType, List.map Z.of_int64 units)
  | _ -> None

let wide_character () = Cil.theMachine.wcharType
