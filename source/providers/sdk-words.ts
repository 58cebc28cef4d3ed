const awsCall = String.raw`operation error [\w ]{1,60}: \w+, https response error StatusCode: \d+, `;
const awsIds = String.raw`RequestID: [^\s,]*, (?:HostID: [^\s,]*, )?`;
const awsTransport = new RegExp(`${awsCall}${awsIds}(?:api error )?`, 'g');

/** An error's text without the operation, status and ids that the AWS SDK puts before the API's own words. */
export const withoutSdkWords = (text: string) => text.replace(awsTransport, '');
