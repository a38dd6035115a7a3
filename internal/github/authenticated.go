package github

// HasToken reports whether Open found a token. Only a request can tell whether it is good.
func (c *Client) HasToken() bool { return c.hasToken }
