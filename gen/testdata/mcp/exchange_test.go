package mcp

import (
	"encoding/json"
	"fmt"

	"github.com/amfkit/amfkit/gen/jsonrt"
)

func serve(wire []byte) json.Marshaler {
	var request ClientRequest
	if err := request.UnmarshalJSON(wire); err != nil {
		return JSONRPCErrorResponse{Error: Error{Code: InvalidRequestError{}.Code(), Message: err.Error()}}
	}
	switch r := request.Value.(type) {
	case *CallToolRequest:
		text := fmt.Sprint(r.Params.Name, " ", r.Params.Arguments["city"], " for ", r.Params.Meta.ClientInfo.Name)
		result := CallToolResult{ResultType: "complete", Content: []ContentBlock{{Value: TextContent{Text: text}}}}
		return CallToolResultResponse{ID: r.ID, Result: CallToolResultResponseResult{Value: result}}
	default:
		return JSONRPCErrorResponse{Error: Error{Code: MethodNotFoundError{}.Code(), Message: "not served"}}
	}
}

func Example() {
	call := CallToolRequest{ID: RequestID{Value: 1}, Params: CallToolRequestParams{
		Meta:      RequestMetaObject{ProtocolVersion: "2026-07-28", ClientInfo: &Implementation{Name: "demo", Version: "1"}},
		Name:      "weather",
		Arguments: map[string]jsonrt.Raw{"city": `"Oslo"`},
	}}
	wire, _ := call.MarshalJSON()
	reply, _ := serve(wire).MarshalJSON()

	var response CallToolResultResponse
	fmt.Println(call.Method(), call.Validate(), response.UnmarshalJSON(reply), response.ID.Value)
	for _, block := range response.Result.Value.(*CallToolResult).Content {
		fmt.Println(block.Value.(*TextContent).Text)
	}

	reply, _ = serve([]byte(`{"jsonrpc":"2.0","id":2,"method":"tools/call"}`)).MarshalJSON()
	fmt.Printf("%s\n", reply)
	// Output:
	// tools/call <nil> <nil> 1
	// weather "Oslo" for demo
	// {"error":{"code":-32600,"message":"the required member \"params\" is missing"},"jsonrpc":"2.0"}
}
